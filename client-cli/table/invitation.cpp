#include "client-cli/table/invitation.hpp"

#include <array>

#include <fmt/format.h>
#include <qrcodegen/qrcodegen.hpp>

#include "client-cli/table/table_request.hpp"

namespace dicehall::client {

std::string qr_code(const std::string& link) {
  constexpr int margin = 2;
  constexpr std::array blocks{"█", "▀", "▄", " "};
  const auto code = qrcodegen::QrCode::encodeText(link.c_str(), qrcodegen::QrCode::Ecc::LOW);
  std::string text;
  for (int y = -margin; y < code.getSize() + margin; y += 2) {
    for (int x = -margin; x < code.getSize() + margin; ++x)
      text += blocks.at((code.getModule(x, y) ? 2 : 0) + (code.getModule(x, y + 1) ? 1 : 0));
    text += '\n';
  }
  return text;
}

std::string table_invitation(const ServerAddress& server, const std::string& table, bool can_draw) {
  const std::string link = server.table_url(table);
  return fmt::format("Others can join, each under a name of their own:\n  {} --name NAME\n  {}\n{}",
                     join_command(server, table), link, can_draw ? qr_code(link) : "");
}

}  // namespace dicehall::client

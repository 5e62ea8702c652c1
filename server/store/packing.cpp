#include "server/store/packing.hpp"

#include <algorithm>
#include <memory>

#include <zstd.h>

#include "server/store/types.hpp"

namespace dicehall {

std::string pack(std::string_view text, Packing packing) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, static_cast<int>(packing));
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  const std::size_t most = ZSTD_compressBound(text.size());
  const auto packed = std::make_unique_for_overwrite<char[]>(most);  // NOLINT(*-avoid-c-arrays)
  const std::size_t length =
      ZSTD_compress2(context.get(), packed.get(), most, text.data(), text.size());
  if (ZSTD_isError(length) != 0) throw StoreError(ZSTD_getErrorName(length));
  return {packed.get(), length};
}

std::string unpack(std::string_view packed) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
  // A damaged length can be anything up to SQLite's own limit, so the buffer is left untouched.
  const auto length =
      std::min(ZSTD_getFrameContentSize(packed.data(), packed.size()), 1'000'000'000ULL);
  const auto text = std::make_unique_for_overwrite<char[]>(length);  // NOLINT(*-avoid-c-arrays)
  if (ZSTD_decompressDCtx(context.get(), text.get(), length, packed.data(), packed.size()) !=
      length)
    throw StoreDamage("a row of packed updates is damaged");
  return {text.get(), length};
}

std::vector<std::string_view> lines_in(std::string_view unpacked) {
  std::vector<std::string_view> lines;
  for (std::size_t at = 0; at < unpacked.size(); at += lines.back().size() + 1)
    lines.push_back(unpacked.substr(at, unpacked.find('\n', at) - at));
  return lines;
}

}  // namespace dicehall

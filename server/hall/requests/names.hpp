#pragma once

#include "server/hall/interface/settings.hpp"

namespace dicehall {

/// Throws a Refusal unless it is plain text that is no secret code, and passes for neither the
/// house nor the operator.
void require_fit_name(std::string_view name, const HallSettings& settings);

}  // namespace dicehall

#pragma once

#include <optional>

#include "routing/files/loaded_instance.hpp"
#include "routing/files/raw_instance.hpp"

namespace routing {

// `chosen` overrides the file's rounding.
RawInstance read_vrplib(jm::File file, std::optional<geometry::Rounding> chosen,
                        const Variant& variant, jm::Sink warn);

}  // namespace routing

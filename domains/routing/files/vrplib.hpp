#pragma once

#include <optional>

#include "routing/files/job.hpp"
#include "routing/files/source.hpp"

namespace routing {

// `chosen` overrides the file's rounding.
Source read_vrplib(jm::File file, std::optional<geometry::Rounding> chosen, const Variant& variant,
                   jm::Sink warn);

}  // namespace routing

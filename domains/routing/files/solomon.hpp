// The layout of Solomon's instances (1987), which Gehring and Homberger's share.
#pragma once

#include "routing/files/raw_instance.hpp"

namespace routing {

// Never throws.
bool has_solomon_layout(jm::File file);

RawInstance read_solomon(jm::File file, geometry::Rounding rounding);

}  // namespace routing

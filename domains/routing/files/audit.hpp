// Checks routes against the problem from scratch.
#pragma once

#include "journeyman/base.hpp"
#include "routing/files/listing.hpp"
#include "routing/search/solution.hpp"

namespace routing {

// Writes a sentence for each rule that is broken. The violation is positive if there is any.
Totals audit(const Matched& solution, const Instance& instance, const Metadata& metadata,
             jm::Sink violation);

}  // namespace routing

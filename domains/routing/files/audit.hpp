// Checks routes against the problem from scratch.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "journeyman/base.hpp"
#include "routing/files/listing.hpp"
#include "routing/files/trip.hpp"
#include "routing/search/solution.hpp"

namespace routing {

// A sentence about `route` for each rule that it breaks, until there are `most`.
std::vector<std::string> faults_of(const Trip& trip, std::string_view route, const Problem& problem,
                                   const Metadata& metadata, std::size_t most = SIZE_MAX);

// Writes a sentence for each rule that is broken. The violation is positive if there is any.
Totals audit(const Matched& solution, const Instance& instance, const Metadata& metadata,
             jm::Sink violation);

}  // namespace routing

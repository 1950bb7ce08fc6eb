#pragma once

#include <string>

#include "routing/files/metadata.hpp"
#include "routing/search/instance.hpp"

namespace routing {

// A proof, with its numbers, that no solution keeps the limits. Empty if none is found.
std::string why_impossible(const Problem& problem, const Metadata& metadata);
// The same for the proofs that need the search's tables.
std::string why_impossible(const Instance& instance, const Metadata& metadata);

}  // namespace routing

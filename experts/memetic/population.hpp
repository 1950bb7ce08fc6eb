#pragma once

#include <cstddef>
#include <optional>

#include "journeyman/search.hpp"

namespace memetic {

// Evolves populations until the budget ends. Returns false early if a trial shows that none would
// pay, and then leaves its best solution where `anneal::run` starts.
bool evolve(jm::Search& search, std::optional<std::size_t> most_members);

}  // namespace memetic

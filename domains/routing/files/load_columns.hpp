// Which of the stops' demands goes with which of the fleet's capacities.
#pragma once

#include <optional>
#include <vector>

#include "formats/columns.hpp"
#include "routing/files/raw_instance.hpp"

namespace routing {

// Whether the role is `stem` or a further one, as demand_volume is.
bool is_load_role(std::string_view role, std::string_view stem);

struct LoadColumns {
    std::string name;  // Empty for a plain demand.
    int demand = 0;
    std::optional<int> capacity{};  // In the fleet's table.
};

// Pairs demand_X with capacity_X. A capacity also gives its role to a column headed X alone, or to
// one in its unit. `fleet` may be null. Throws for a demand that nothing limits.
std::vector<LoadColumns> pair_loads(formats::Columns& stops, const formats::Columns* fleet,
                                    jm::Sink warn);

}  // namespace routing

// A solution as a file lists it, and its stops' places in today's instance.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "journeyman/base.hpp"
#include "routing/files/metadata.hpp"

namespace routing {

// A name counts before a number, which shifts when stops are added or dropped.
struct Listed {
    std::optional<int> number;
    std::optional<std::string> name;
};

struct ListedRoute {
    std::optional<int> number;
    std::vector<Listed> stops;
    std::string vehicle{};  // Empty if the file does not say.
};

struct Listing {
    std::vector<ListedRoute> routes;
    std::string cost;  // As a .sol file states it.
};

struct Matched {
    RoutePlan plan;                    // Exactly as listed, but for the unknown stops.
    std::vector<std::string> unknown;  // As messages refer to them.
    std::vector<int> numbers{};        // Of the routes; if there are none, they count from 1.

    int number(std::size_t route) const {
        return numbers.empty() ? static_cast<int>(route) + 1 : numbers[route];
    }
};

// These two tell the format from the content.
// Throws unless each route has a vehicle of the fleet.
Matched read_finished(jm::File file, const Problem& problem, const Metadata& metadata);

// Routes on which no customer stands twice, some of which may be empty or lack a kind.
// Says what has changed since they were written.
Matched read_start(jm::File file, const Problem& problem, const Metadata& metadata, jm::Sink warn);

}  // namespace routing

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
};

struct Listing {
    std::vector<ListedRoute> routes;
    std::string cost;  // As a .sol file states it.
};

struct Matched {
    Routes routes;                     // Exactly as listed, but for the unknown stops.
    std::vector<std::string> unknown;  // As messages refer to them.
    std::vector<int> numbers{};        // Of the routes; if there are none, they count from 1.

    int number(std::size_t route) const {
        return numbers.empty() ? static_cast<int>(route) + 1 : numbers[route];
    }
};

// Tells the format from the content.
Matched read_solution(jm::File file, const Problem& problem, const Metadata& metadata,
                      jm::Sink warn);

// Routes on which no customer stands twice, some of which may be empty.
// Says what has changed since they were written.
Matched read_start(jm::File file, const Problem& problem, const Metadata& metadata, jm::Sink warn);

}  // namespace routing

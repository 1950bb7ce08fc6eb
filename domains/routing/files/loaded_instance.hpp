// Turns a user's files and settings into a problem.
#pragma once

#include <cstdint>
#include <string_view>

#include "journeyman/domain_types.hpp"
#include "routing/files/metadata.hpp"

namespace routing {

// What sets one routing domain's reading of a file apart from another's.
struct Variant {
    bool open = false;
    geometry::Rounding euclidean = geometry::Rounding::nearest;  // The default for EUC_2D.
    double vehicle_cost = 0;
    bool windows = false;
    bool vehicle_cost_given = false;  // If not, it is for kilometres and is converted.
};

struct LoadedInstance {
    Problem problem;
    Metadata metadata;
};

// The parameters that load_instance needs.
jm::Parameters instance_parameters();

// `types` lists the VRPLIB types that name the caller's problem, separated by '|'. Other routing
// files and tables of stops are readable.
std::uint32_t recognise_instance(jm::Files files, std::string_view types);
// The same for a domain that keeps time windows. To the others, such files are foreign.
std::uint32_t recognise_timed_instance(jm::Files files);

LoadedInstance load_instance(jm::Files files, const jm::Settings& settings, const Variant& variant,
                             jm::Sink warn);

}  // namespace routing

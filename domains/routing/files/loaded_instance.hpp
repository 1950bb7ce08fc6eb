// Turns a user's files and settings into a problem.
#pragma once

#include <cstdint>
#include <string_view>

#include "journeyman/domain_types.hpp"
#include "routing/files/metadata.hpp"

namespace routing {

// What sets one routing domain's reading of a file apart from another's.
struct Variant {
    bool open = false;  // Unless the parameter says otherwise.
    geometry::Rounding euclidean = geometry::Rounding::nearest;  // The default for EUC_2D.
    double vehicle_cost = 0;
    bool windows = false;             // They are expected.
    bool vehicle_cost_given = false;  // If not, it is for kilometres and is converted.
};

struct LoadedInstance {
    Problem problem;
    Metadata metadata;
};

// The parameters that load_instance needs.
jm::Parameters instance_parameters();

// Every routing domain reads every routing file. The one whose name this is recognises those that
// say that they pose its problem.
std::uint32_t recognise_instance(jm::Files files, std::string_view domain);

LoadedInstance load_instance(jm::Files files, const jm::Settings& settings, const Variant& variant,
                             jm::Sink warn);

}  // namespace routing

// Random instances with time windows, in the manner and the layout of Solomon's.
#pragma once

#include <cstdint>
#include <string>

#include "journeyman/plugin.hpp"

namespace routing {

jm::Parameters timed_generator_parameters();

// Every customer can be served alone.
std::string generate_timed(std::uint64_t customers, std::uint64_t seed,
                           const jm::Settings& settings);

}  // namespace routing

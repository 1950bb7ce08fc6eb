#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "journeyman/abi/plugin.h"

namespace journeyman {

// A value in the one spelling that is stored, and as a number where it has one.
struct ParameterValue {
    std::string text;
    double number = 0;
};

struct Parameter {
    std::uint32_t type = JM_STRING;
    std::string key;
    std::string help;
    std::string default_value;
    std::vector<std::string> choices;
    double minimum = 0;
    double maximum = 0;
    bool search_only = false;
    bool several_files = false;

    std::string_view type_name() const;
    // What it accepts, such as "a number from 0 to 1".
    std::string expectation() const;
    // Throws BadInput for a value that it does not accept.
    ParameterValue parse(std::string_view text) const;
};

bool is_identifier(std::string_view name);

// Throws Fault for a declaration that makes no sense.
std::vector<Parameter> read_parameters(jm_parameters declared, bool of_trainer = false);

}  // namespace journeyman

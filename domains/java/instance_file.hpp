// The TOML file that names a ProblemDomain and its instances.
#pragma once

#include <string>
#include <vector>

#include "journeyman/base.hpp"

namespace java {

struct InstanceFile {
    std::string classpath;  // Separated by colons.
    std::string class_name;
    std::string arguments;
    std::vector<int> instances;  // Empty if it names none.
};

bool is_instance_file(jm::File file);
InstanceFile read_instance_file(jm::File file);

}  // namespace java

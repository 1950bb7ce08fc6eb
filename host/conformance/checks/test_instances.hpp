// The instances that tests run on.
#pragma once

#include "checks/test.hpp"
#include "search/instance.hpp"

namespace journeyman::conformance {

enum class Scale { small, large };

// The user's, or else generated ones, or else the `example.txt` in the folder of the domain's
// library or in the one above. There may be none.
std::vector<InputFile> test_instance_files(const Plugin& domain, const CheckOptions& options,
                                           Scale scale);

struct TestInstance {
    std::string label;
    InputFile file;
    std::shared_ptr<const Instance> instance;
};

// Those files, each loaded with every choice of the parameters that change only how the domain
// searches. Throws BadInput if there are none, or if the user's cannot be loaded.
std::vector<TestInstance> test_instances(const Candidate& domain, Scale scale);

}  // namespace journeyman::conformance

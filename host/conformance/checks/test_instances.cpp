#include "checks/test_instances.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "search/generator.hpp"

namespace journeyman::conformance {
namespace {

namespace fs = std::filesystem;

// A generator may refuse a size.
void generate(const Plugin& domain, std::uint64_t size, std::vector<InputFile>& files) {
    try {
        files.push_back({fmt::format("generated-{}", size),
                         generate_instance(domain, size, 1, Settings(domain.other_parameters()))});
    } catch (const BadInput&) {
        return;
    }
}

std::vector<std::string> variations(const Settings& settings) {
    std::vector<std::string> assignments;
    for (const Settings::Entry& entry : settings.entries()) {
        for (const std::string& choice : entry.parameter.choices) {
            if (entry.parameter.search_only && !entry.given && choice != entry.value.text) {
                assignments.push_back(entry.parameter.key + "=" + choice);
            }
        }
    }
    return assignments;
}

}  // namespace

std::vector<InputFile> test_instance_files(const Plugin& domain, const CheckOptions& options,
                                           Scale scale) {
    std::vector<InputFile> files = read_files(options.instances);
    if (files.empty() && domain.table<void>(JM_TABLE_GENERATOR) != nullptr) {
        if (scale == Scale::small) {
            generate(domain, 8, files);
            generate(domain, 40, files);
        }
        for (const std::uint64_t size : {1000, 200, 40}) {
            if (files.empty()) {
                generate(domain, size, files);
            }
        }
    }
    const fs::path folder = fs::path(domain.path()).parent_path();
    for (const fs::path& example : {folder / "example.txt", folder.parent_path() / "example.txt"}) {
        if (files.empty() && fs::exists(example)) {
            files.push_back(read_file(example));
        }
    }
    return files;
}

std::vector<TestInstance> test_instances(const Candidate& domain, Scale scale) {
    Settings settings(domain.plugin.parameters());
    assign(domain.options.assignments, {{"domain", &settings}});
    std::vector<TestInstance> all;
    for (const InputFile& file : test_instance_files(domain.plugin, domain.options, scale)) {
        const auto add = [&](const std::string& label, const Settings& chosen) {
            all.push_back({label, file,
                           std::make_shared<Instance>(domain.plugin, std::vector{file}, chosen)});
        };
        if (domain.options.instances.empty()) {
            under("its own instance", [&] { add(file.name, settings); });
        } else {
            add(file.name, settings);
        }
        for (const std::string& assignment : variations(settings)) {
            Settings varied = settings;
            assign({assignment}, {{"domain", &varied}});
            try {
                add(file.name + " with " + assignment, varied);
            } catch (const BadInput&) {
                continue;  // That choice does not suit this instance.
            }
        }
    }
    if (all.empty()) {
        throw BadInput(fmt::format("'{}' has no generator, so give it some --instances",
                                   domain.plugin.name()));
    }
    return all;
}

}  // namespace journeyman::conformance

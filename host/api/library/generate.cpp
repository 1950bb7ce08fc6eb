#include "library/generate.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>

#include "common/output_files.hpp"
#include "output/overwriting.hpp"
#include "search/generator.hpp"

namespace journeyman {
namespace {

// Generators end their first line with the seed, as in "uniform-n12-s1" or "triplets, seed 1".
// A date at the end of a title is none.
bool names_a_seed(std::string_view text) {
    const std::string line(text.substr(0, std::min<std::size_t>(text.find('\n'), 200)));
    return fnmatch("*@(seed |[a-z]+([0-9])-?(s))+([0-9])", line.c_str(), FNM_EXTMATCH) == 0;
}

// For those that name none. A generator that refuses the sample's size has no say.
bool opens_like_a_generated_instance(std::string_view text, const Registry& registry) {
    return std::ranges::any_of(registry.plugins(), [&](const Plugin& plugin) {
        try {
            return plugin.kind() == JM_DOMAIN &&
                   open_alike(
                       text, generate_instance(plugin, 10, 1, Settings(plugin.other_parameters())));
        } catch (const BadInput&) {
            return false;
        }
    });
}

}  // namespace

InputFile generate(const Registry& registry, const GenerateOptions& options) {
    const Plugin& domain = registry.domain(options.domain);
    Settings settings(domain.other_parameters());
    assign(options.assignments, {{"domain", &settings}});
    if (options.out) {
        check_output(*options.out, settings.file_names());
    }
    InputFile instance{fmt::format("{}-{}-{}", domain.name(), options.size, options.seed),
                       generate_instance(domain, options.size, options.seed, settings)};
    if (options.out) {
        const auto is_own = [&](std::string_view opening) {
            return names_a_seed(opening) || open_alike(opening, instance.content) ||
                   opens_like_a_generated_instance(opening, registry);
        };
        check_overwriting({*options.out, 0, is_own}, registry.prefix());
        write_file(*options.out, instance.content);
    }
    return instance;
}

}  // namespace journeyman

#include <regex>

#include "cli/commands.hpp"
#include "library/overwriting.hpp"
#include "cli/terminal.hpp"
#include "common/output_files.hpp"
#include "search/generator.hpp"

namespace journeyman {
namespace {

// Generators end their first line with the seed, as in "uniform-n12-s1" or "triplets, seed 1".
bool names_a_seed(std::string_view text) {
    const std::string line(text.substr(0, std::min<std::size_t>(text.find('\n'), 200)));
    return std::regex_search(line, std::regex(R"((seed |\d-s?)\d+$)"));
}

}  // namespace

int generate_command(const Words& words) {
    constexpr std::uint64_t max_size = 100'000'000;
    CommandLine line("generate DOMAIN --size N --out FILE [OPTION]...",
                     "Writes a random instance. The same options give the same file.",
                     "  journeyman generate ovrp --size 200 --seed 7 --out random.vrp\n");
    line.option("size", "N", "how large, in the domain's own terms")
        .option("seed", "N", "the random seed (default 1)")
        .repeatable("set", "KEY=VALUE",
                    "a generator parameter, as 'plugins show DOMAIN' lists them")
        .option("out", "FILE", "where to write it")
        .parse(words);
    const std::string& name = line.operands(1, 1, "a domain").front();
    const std::string path = line.required("out");
    line.required("size");
    const std::uint64_t size = *line.integer("size", 1, max_size);
    const Registry registry = load_plugins();
    const Plugin& domain = registry.domain(name);
    Settings settings(domain.other_parameters());
    assign(line.all("set"), {{"domain", &settings}});
    check_output(path, settings.file_names());
    const std::string instance = generate_instance(domain, size, line.seed(), settings);
    check_overwriting({path, 0, [&](std::string_view opening) {
                           return names_a_seed(opening) || open_alike(opening, instance);
                       }});
    write_file(path, instance);
    return exit_status::done;
}

}  // namespace journeyman

#include "library/generate.hpp"
#include "commands/commands.hpp"
#include "commands/terminal.hpp"

namespace journeyman {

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
    generate(load_plugins(), {name, size, line.seed(), line.all("set"), path});
    return exit_status::done;
}

}  // namespace journeyman

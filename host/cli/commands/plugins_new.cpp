#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <filesystem>

#include "commands/commands.hpp"
#include "commands/program.hpp"
#include "commands/terminal.hpp"
#include "common/json.hpp"
#include "common/output_files.hpp"
#include "common/text.hpp"
#include "formats/text.hpp"

namespace journeyman {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_name = 64;

void check_name(const std::string& name) {
    if (!is_identifier(name) || name.front() == '-' || name.size() > longest_name) {
        throw BadInput(fmt::format(
            "a plugin's name has up to {} of a-z, 0-9, '-' and '_', so '{}' cannot be one",
            longest_name, name));
    }
    const Registry registry = load_plugins();
    const auto rival = std::ranges::find(registry.plugins(), name, &Plugin::name);
    if (rival != registry.plugins().end()) {
        throw BadInput(fmt::format("the name '{}' is taken by {}", name, rival->path()));
    }
    if (std::error_code unknown; fs::exists(name, unknown) && !fs::is_empty(name, unknown)) {
        throw BadInput(fmt::format("{}: it exists already, and is left as it is", name));
    }
}

}  // namespace

int plugins_new_command(const Words& words) {
    CommandLine line("plugins new domain|expert|learner NAME [OPTION]...",
                     "Writes the folder NAME, with a small plugin that works as it is.",
                     "  journeyman plugins new domain knapsack\n"
                     "  journeyman plugins new expert climber --language c\n");
    line.option("language", "c++|c", "the default is c++; c is offered for experts")
        .flag("json", "print JSON")
        .parse(words);
    const Words& operands = line.operands(2, 2, "a kind and a name");
    const std::string kind = formats::lower(operands[0]);
    const std::string& name = operands[1];
    if (const Words kinds{"domain", "expert", "learner"}; !contains(kinds, kind)) {
        line.refuse(unknown_name("kind", kind, kinds));
    }
    const std::string language = formats::lower(line.text("language", "c++"));
    if (language != "c++" && (language != "c" || kind != "expert")) {
        line.refuse(fmt::format("there is no example of the kind '{}' in '{}'", kind, language));
    }
    check_name(name);

    const std::string example = language == "c" ? "c_expert" : kind;
    make_folder(name);
    Words files;
    for (const fs::path& path :
         fs::directory_iterator(program_prefix() + "/share/journeyman/templates/" + example)) {
        files.push_back(name / path.filename());
        write_file(files.back(),
                   boost::replace_all_copy(read_file(path).content, "my_" + example, name));
    }
    std::ranges::sort(files);

    const std::string prefix = program_prefix();
    if (line.has("json")) {
        print(to_text({{"name", name}, {"kind", kind}, {"files", files}, {"prefix", prefix}}) +
              "\n");
    } else {
        print(
            fmt::format("Wrote {files}. Build and check it with:\n\n"
                        "  cmake -S {name} -B {name}/build -DCMAKE_PREFIX_PATH={prefix}\n"
                        "  cmake --build {name}/build\n"
                        "  export JOURNEYMAN_PLUGIN_PATH=$PWD/{name}/build\n"
                        "  journeyman plugins check {name}\n",
                        fmt::arg("files", join(files)), fmt::arg("name", name),
                        fmt::arg("prefix", shell_quoted(prefix))));
    }
    return exit_status::done;
}

}  // namespace journeyman

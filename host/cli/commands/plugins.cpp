#include "library/plugins.hpp"
#include "commands/commands.hpp"
#include "commands/program.hpp"
#include "commands/terminal.hpp"
#include "common/text.hpp"
#include "formats/text.hpp"

namespace journeyman {
namespace {

std::string parameters_text(std::string_view title, const std::vector<Parameter>& parameters) {
    std::string text = parameters.empty() ? "" : fmt::format("\n{}:\n", title);
    for (const Parameter& parameter : parameters) {
        const std::string fallback =
            parameter.default_value.empty() ? "" : "; default " + parameter.default_value;
        text += fmt::format("  {} ({}{})\n      {}\n", parameter.key, parameter.expectation(),
                            fallback, parameter.help);
    }
    return text;
}

std::string plugin_text(const Plugin& plugin) {
    std::string text =
        fmt::format("{} {} ({})\n{}\n\nlibrary: {}\n", plugin.name(), plugin.version(),
                    plugin.kind_name(), plugin.summary(), plugin.path());
    for (auto [key, names] : facts_of(plugin)) {
        std::ranges::replace(key, '_', ' ');
        text += names.empty() ? "" : fmt::format("{}: {}\n", key, join(names));
    }
    return text + parameters_text("Parameters", plugin.parameters()) +
           parameters_text(
               plugin.kind() == JM_DOMAIN ? "Generator parameters" : "Training parameters",
               plugin.other_parameters());
}

std::string listing(const Registry& registry, bool as_json) {
    Json json = Json::array();
    std::vector<Words> rows{{"name", "kind", "summary"}};
    for (const Plugin* plugin : list_plugins(registry)) {
        json.push_back(describe_plugin(*plugin));
        rows.push_back(
            {plugin->name(), std::string(plugin->kind_name()), std::string(plugin->summary())});
    }
    return as_json ? to_text(json) + "\n" : tabulate(rows);
}

int list_command(const Words& words) {
    CommandLine line("plugins list [--json]",
                     "Lists the plugins of the installation, and of the folders in\n"
                     "JOURNEYMAN_PLUGIN_PATH.",
                     "  JOURNEYMAN_PLUGIN_PATH=mine/build journeyman plugins list\n");
    line.flag("json", "print JSON").parse(words);
    line.operands(0, 0, "");
    print(listing(load_plugins(), line.has("json")));
    return exit_status::done;
}

int show_command(const Words& words) {
    CommandLine line("plugins show NAME [--json]", "Shows a plugin's parameters and features.",
                     "  journeyman plugins show adaphh\n");
    line.flag("json", "print JSON").parse(words);
    const std::string& name = line.operands(1, 1, "a plugin").front();
    const Registry registry = load_plugins();
    Words texts;
    Json described = Json::array();
    for (const Plugin* plugin : registry.named(name)) {
        texts.push_back(plugin_text(*plugin));
        described.push_back(describe_plugin(*plugin));
    }
    print(line.has("json") ? to_text(described.size() == 1 ? described[0] : described) + "\n"
                           : join(texts, "\n"));
    return exit_status::done;
}

int new_command(const Words& words) {
    CommandLine line("plugins new domain|expert|learner NAME [OPTION]...",
                     "Writes the folder NAME, with a small plugin that works as it is.",
                     "  journeyman plugins new domain cover\n"
                     "  journeyman plugins new domain colours --language python\n"
                     "  journeyman plugins new domain jobs --objectives 2\n"
                     "  journeyman plugins new expert climber --language c\n");
    line.option("language", "c++|python|c",
                "the default is c++; python is offered for domains and experts, and c for experts")
        .option("objectives", "1|2", "how many the example of a domain has; the default is 1")
        .flag("json", "print JSON")
        .parse(words);
    const Words& operands = line.operands(2, 2, "a kind and a name");
    const std::string kind = formats::lower(operands[0]);
    const std::string& name = operands[1];
    const Words files =
        new_plugin(load_plugins(), kind, name, formats::lower(line.text("language", "c++")),
                   line.integer("objectives", 1, 2).value_or(1));
    const std::string prefix = program_prefix();
    if (line.has("json")) {
        print(to_text({{"name", name}, {"kind", kind}, {"files", files}, {"prefix", prefix}}) +
              "\n");
    } else if (formats::lower(line.text("language")) == "python") {
        print(
            fmt::format("Wrote {0}. Check it with:\n\n"
                        "  export JOURNEYMAN_PLUGIN_PATH=$PWD/{1}\n"
                        "  journeyman plugins check {1}\n",
                        join(files), name));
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

constexpr Command plugins_actions[]{
    {"list", list_command, "list the domains, experts and learners"},
    {"show", show_command, "show one's parameters and features"},
    {"new", new_command, "write a small project to start a plugin from"},
    {"check", plugins_check_command, "test that a plugin keeps the rules"},
};

}  // namespace

int plugins_command(const Words& words) { return run_action("plugins", plugins_actions, words); }

}  // namespace journeyman

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "commands/commands.hpp"
#include "commands/terminal.hpp"
#include "common/json.hpp"
#include "common/text.hpp"
#include "search/barrier.hpp"

namespace journeyman {
namespace {

// Lists of names that describe a plugin, under their JSON keys.
using Facts = std::vector<std::pair<std::string, Words>>;

Facts facts_of(const Plugin& plugin) {
    const auto list = [](jm_text names) { return jm::split(jm::view(names)); };
    if (plugin.kind() == JM_DOMAIN) {
        return {{"recommended_solvers", list(plugin.domain().recommended_solver)},
                {"solution_formats", list(plugin.domain().formats)},
                {"search_features", search_features_of(plugin)},
                {"instance_features", instance_features_of(plugin)}};
    }
    constexpr std::pair<std::uint32_t, const char*> trait_names[]{
        {JM_SINGLE_OBJECTIVE, "single-objective"},
        {JM_MULTI_OBJECTIVE, "multi-objective"},
        {JM_CONSTRUCTIVE, "constructive"},
        {JM_DECOMPOSES, "decomposes"},
        {JM_FINISHES, "finishes"}};
    Words traits;
    for (const auto& [bit, name] : trait_names) {
        if ((plugin.solver().traits & bit) != 0) {
            traits.emplace_back(name);
        }
    }
    return {{"traits", traits},
            {"required_features", list(plugin.solver().required)},
            {"wanted_features", list(plugin.solver().wanted)}};
}

Json parameters_json(const std::vector<Parameter>& parameters) {
    Json list = Json::array();
    for (const Parameter& parameter : parameters) {
        Json entry{{"key", parameter.key},
                   {"type", parameter.type_name()},
                   {"default", parameter.default_value},
                   {"help", parameter.help}};
        if (parameter.type == JM_CHOICE) {
            entry["choices"] = parameter.choices;
        } else if (parameter.type == JM_INTEGER || parameter.type == JM_REAL) {
            entry["minimum"] = parameter.minimum;
            entry["maximum"] = parameter.maximum;
        }
        list.push_back(entry);
    }
    return list;
}

Json plugin_json(const Plugin& plugin) {
    Json json{{"name", plugin.name()},       {"kind", plugin.kind_name()},
              {"version", plugin.version()}, {"summary", plugin.summary()},
              {"path", plugin.path()},       {"parameters", parameters_json(plugin.parameters())}};
    if (plugin.kind() != JM_EXPERT) {
        json[plugin.kind() == JM_DOMAIN ? "generator_parameters" : "training_parameters"] =
            parameters_json(plugin.other_parameters());
    }
    for (const auto& [key, names] : facts_of(plugin)) {
        json[key] = names;
    }
    return json;
}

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
    std::vector<const Plugin*> plugins;
    for (const Plugin& plugin : registry.plugins()) {
        plugins.push_back(&plugin);
    }
    std::ranges::sort(plugins, {}, [](const Plugin* p) { return std::pair(p->kind(), p->name()); });
    Json json = Json::array();
    std::vector<Words> rows{{"name", "kind", "summary"}};
    for (const Plugin* plugin : plugins) {
        json.push_back(plugin_json(*plugin));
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
    const Plugin& plugin = registry.any(name);
    print(line.has("json") ? to_text(plugin_json(plugin)) + "\n" : plugin_text(plugin));
    return exit_status::done;
}

constexpr Command plugins_actions[]{
    {"list", list_command, "list the domains, experts and learners"},
    {"show", show_command, "show one's parameters and features"},
    {"new", plugins_new_command, "write a small project to start a plugin from"},
    {"check", plugins_check_command, "test that a plugin keeps the rules"},
};

}  // namespace

int plugins_command(const Words& words) { return run_action("plugins", plugins_actions, words); }

}  // namespace journeyman

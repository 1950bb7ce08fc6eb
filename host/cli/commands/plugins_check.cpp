#include <fmt/format.h>

#include "checks/suite.hpp"
#include "commands/commands.hpp"
#include "commands/interrupt.hpp"
#include "commands/program.hpp"
#include "commands/terminal.hpp"
#include "common/json.hpp"
#include "workers/worker_pool.hpp"

namespace journeyman {
namespace {

using conformance::Finding;

CommandLine check_options() {
    CommandLine line(
        "plugins check NAME... | --all [OPTION]...",
        "Tests that plugins keep the rules, each test in a process of its own, and says\n"
        "what to fix. Instances are generated, unless you give some.",
        "  JOURNEYMAN_PLUGIN_PATH=cover/build journeyman plugins check cover\n"
        "  journeyman plugins check cover --instances large.txt --test deadlines\n");
    line.flag("all", "check every plugin")
        .list("instances", "FILE", "instances to test on, one file each")
        .option("domain", "NAME", "test a solver on this domain alone")
        .option("model", "FILE", "a learner's model")
        .repeatable("set", "KEY=VALUE", "a parameter of the domain or the solver")
        .repeatable("test", "NAME", "only this test")
        .option("patience", "SECONDS", "after which a test has hung (default 120)")
        .flag("json", "print JSON");
    return line;
}

std::vector<const Plugin*> chosen_plugins(const CommandLine& line, const Registry& registry) {
    std::vector<const Plugin*> plugins;
    if (line.has("all")) {
        line.operands(0, 0, "");
        for (const Plugin& plugin : registry.plugins()) {
            plugins.push_back(&plugin);
        }
    } else {
        for (const std::string& name : line.operands(1, SIZE_MAX, "a plugin, or --all")) {
            std::ranges::copy(registry.named(name), std::back_inserter(plugins));
        }
    }
    return plugins;
}

}  // namespace

int plugins_check_command(const Words& words) {
    CommandLine line = check_options();
    line.parse(words);
    const Registry registry = load_plugins();
    const std::vector<const Plugin*> plugins = chosen_plugins(line, registry);
    const Words only = line.all("test");
    conformance::require_known(only);
    const conformance::CheckOptions options{line.text("domain"), line.text("model"),
                                            line.all("instances"), line.all("set")};
    const conformance::Supervision supervision{
        {program_path()}, line.positive("patience").value_or(120), interrupt_token()};

    catch_interrupts();
    const auto say = [&](const std::string& text) { print(line.has("json") ? "" : text); };
    Json findings = Json::array();
    std::array<std::size_t, 3> counts{};
    try {
        for (const Plugin* plugin : plugins) {
            say(fmt::format("{} '{}'\n", plugin->kind_name(), plugin->name()));
            const bool optional = line.has("all") || registry.named(plugin->name()).size() > 1;
            conformance::examine(
                *plugin, options, only, supervision,
                [&](const Finding& finding) {
                    say(text_of(finding));
                    findings.push_back(json_of(*plugin, finding));
                    ++counts.at(static_cast<std::size_t>(finding.outcome));
                },
                optional);
        }
    } catch (const Interrupted&) {
        return exit_status::interrupted;
    }
    const auto [passed, skipped, failed] = counts;
    print(line.has("json")
              ? to_text(findings) + "\n"
              : fmt::format("{} passed, {} skipped, {} failed.\n", passed, skipped, failed));
    // A library that does not even load is among all plugins.
    return failed > 0 || (line.has("all") && !registry.refusals().empty())
               ? exit_status::check_failed
               : exit_status::done;
}

}  // namespace journeyman

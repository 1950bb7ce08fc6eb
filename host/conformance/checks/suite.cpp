#include "checks/suite.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>

#include "common/text.hpp"
#include "search/stopwatch.hpp"
#include "workers/processes.hpp"

namespace journeyman::conformance {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CheckOptions, domain, model, instances, assignments)

namespace {

namespace fs = std::filesystem;

constexpr const char* outcome_names[]{"passed", "skipped", "failed"};

// The coordinator owns it, since a worker may not live to clear up.
class TemporaryFolder {
public:
    TemporaryFolder() : path_(fs::temp_directory_path() / "journeyman-XXXXXX") {
        if (mkdtemp(path_.data()) == nullptr) {
            throw BadInput(path_ + ": cannot make a temporary folder");
        }
    }
    ~TemporaryFolder() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const std::string& path() const { return path_; }

private:
    std::string path_;
};

std::span<const Test> tests_of(const Plugin& plugin) {
    return plugin.kind() == JM_DOMAIN ? domain_tests() : solver_tests(plugin.kind() == JM_LEARNER);
}

Message ask_a_worker(const Message& job, const Supervision& supervision) {
    const double patience = supervision.patience;
    Processes worker(supervision.program, 1);
    worker.hand(0, job);
    for (Stopwatch waited(ClockKind::wall); waited.read() < patience;) {
        if (auto answer = worker.wait(std::chrono::milliseconds(50))) {
            return answer->message;
        }
        if (supervision.cancellation.cancelled()) {
            throw Interrupted{};
        }
    }
    return Message::loss(fmt::format("it had not ended after {} s", readable(patience)));
}

}  // namespace

std::string text_of(const Finding& finding) {
    std::string text = fmt::format("  {:<9}{:<14}{}\n",
                                   finding.outcome == Outcome::failed
                                       ? "FAILED"
                                       : outcome_names[static_cast<int>(finding.outcome)],
                                   finding.test->name, finding.test->rule);
    if (!finding.cause.empty()) {
        text += fmt::format("{:25}{}\n", "", finding.cause);
    }
    if (finding.outcome == Outcome::failed) {
        text += fmt::format("{:25}To fix: {}\n", "", finding.test->advice);
    }
    return text;
}

Json json_of(const Plugin& plugin, const Finding& finding) {
    return {{"plugin", plugin.name()},
            {"test", finding.test->name},
            {"status", outcome_names[static_cast<int>(finding.outcome)]},
            {"rule", finding.test->rule},
            {"cause", finding.cause},
            {"advice", finding.outcome == Outcome::failed ? finding.test->advice : ""}};
}

void require_known(const std::vector<std::string>& tests) {
    std::vector<std::string> known;
    for (const std::span<const Test> all : {domain_tests(), solver_tests(true)}) {
        for (const Test& test : all) {
            if (!contains(known, test.name)) {
                known.emplace_back(test.name);
            }
        }
    }
    for (const std::string& name : tests) {
        if (!contains(known, name)) {
            throw BadInput(unknown_name("test", name, known));
        }
    }
}

void examine(const Plugin& plugin, const CheckOptions& options,
             const std::vector<std::string>& only, const Supervision& supervision,
             const std::function<void(const Finding&)>& report, bool optional) {
    const TemporaryFolder folder;
    const std::span<const Test> tests = tests_of(plugin);
    for (std::size_t number = 0; number < tests.size(); ++number) {
        const Test& test = tests[number];
        if (number > 0 && !only.empty() && !contains(only, test.name)) {
            continue;
        }
        const Message answer = ask_a_worker({{{"test", number},
                                              {"plugin", plugin.name()},
                                              {"is_domain", plugin.kind() == JM_DOMAIN},
                                              {"order", options},
                                              {"folder", folder.path()}},
                                             {}},
                                            supervision);
        const std::optional<std::string> failure = failure_of(answer);
        if (!failure) {
            const std::string reason = answer.head.value("skipped", "");
            report({&test, reason.empty() ? Outcome::passed : Outcome::skipped, reason});
        } else if (number == 0 && answer.head.contains("bad_input")) {
            if (!optional) {
                throw BadInput(*failure);
            }
            report({&test, Outcome::skipped, *failure});
            return;
        } else {
            report({&test, Outcome::failed, *failure});
            if (number == 0) {
                return;  // All others would fail for the same cause.
            }
        }
    }
}

bool is_test(const Json& head) { return head.contains("test"); }

Message carry_out(const Json& head, const Registry& registry) {
    const auto name = head["plugin"].get<std::string>();
    const Plugin& plugin =
        head["is_domain"].get<bool>() ? registry.domain(name) : registry.solver(name);
    try {
        tests_of(plugin)[head["test"].get<std::size_t>()].run({registry, plugin,
                                                               head["order"].get<CheckOptions>(),
                                                               head["folder"].get<std::string>()});
    } catch (const Skip& skip) {
        return {{{"skipped", skip.what()}}, {}};
    }
    return {};
}

}  // namespace journeyman::conformance

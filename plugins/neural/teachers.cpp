#include "neural/teachers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace neural {
namespace {

void require_alike(const jm_run_info& first, const jm_run_info& run) {
    if (run.brief->objective_count != 1) {
        throw jm::BadInput(
            fmt::format("a model learns searches of one objective, and {} has {}; choose "
                        "runs with --tag",
                        describe_run(run), run.brief->objective_count));
    }
    if (jm::view(run.brief->signature) != jm::view(first.brief->signature)) {
        throw jm::BadInput(fmt::format(
            "a model learns one set of heuristics, and the runs mix them: {} and {}; choose runs "
            "with --tag or --set teachers=",
            describe_run(first), describe_run(run)));
    }
}

template <class Item>
void add_once(std::vector<Item>& list, const Item& item) {
    if (std::ranges::find(list, item) == list.end()) {
        list.push_back(item);
    }
}

}  // namespace

jm_parameter teachers_parameter() {
    return jm::parameter::string(
        "teachers", "",
        "The solvers to learn from, such as adaphh,mshh. By default, all that were recorded.");
}

std::string describe_run(const jm_run_info& run) {
    const std::string_view set = jm::view(run.heuristic_set);
    return fmt::format("{} on {} ({}{}{})", jm::view(run.solver), jm::view(run.instance),
                       jm::view(run.domain), set.empty() ? "" : ", ", set);
}

std::vector<std::string> named_teachers(const jm::Training& training) {
    std::string spaced(training.settings().string("teachers"));
    std::ranges::replace(spaced, ',', ' ');
    std::vector<std::string> names;
    for (const std::string& name : jm::split(spaced, ' ')) {
        add_once(names, name);
    }
    std::erase(names, "");
    return names;
}

std::vector<std::size_t> teachers_runs(const jm::Training& training) {
    const jm::Records records(training);
    const std::vector<std::string> wanted = named_teachers(training);
    std::vector<std::size_t> runs;
    for (std::size_t run = 0; run < records.count(); ++run) {
        const jm_run_info& info = records.info(run);
        if (info.recorded_steps > 0 &&
            (wanted.empty() || std::ranges::count(wanted, jm::view(info.solver)) > 0)) {
            runs.push_back(run);
        }
    }
    return runs;
}

void require_teachers(const jm::Training& training) {
    const jm::Records records(training);
    std::set<std::string_view> recorded;
    for (std::size_t run = 0; run < records.count(); ++run) {
        if (records.info(run).recorded_steps > 0) {
            recorded.insert(jm::view(records.info(run).solver));
        }
    }
    if (recorded.empty()) {
        throw jm::BadInput(
            "there are no recorded steps to learn from; run experts with 'solve --record' first, "
            "and see that --tag, --domain and the domain's settings match them");
    }
    for (const std::string& teacher : named_teachers(training)) {
        if (!recorded.contains(teacher)) {
            throw jm::BadInput(
                fmt::format("the teacher '{}' has no recorded runs; these have some: {}", teacher,
                            fmt::join(recorded, ", ")));
        }
    }
}

std::vector<std::size_t> choose_runs(const jm::Training& training) {
    if (jm::Practice(training).given() > 0) {
        throw jm::BadInput(
            "this model learns from recorded runs and takes no --instances; run experts on them "
            "with 'solve --record'");
    }
    require_teachers(training);
    const jm::Records records(training);
    std::vector<std::size_t> runs = teachers_runs(training);
    for (const std::size_t run : runs) {
        require_alike(records.info(runs.front()), records.info(run));
    }
    return runs;
}

void credit(const jm_run_info& run, ModelCard& card) {
    add_once(card.teachers, std::string(jm::view(run.solver)));
    add_once(card.instances,
             {std::string(jm::view(run.instance)), std::string(jm::view(run.instance_hash))});
}

void add_to_card(const jm_run_info& run, ModelCard& card) {
    card.domain = jm::view(run.domain);
    card.heuristic_set = jm::view(run.heuristic_set);
    card.signature = jm::view(run.brief->signature);
    card.heuristic_names.clear();
    for (const jm_text name : jm::Span(run.heuristic_names, run.brief->heuristic_count)) {
        card.heuristic_names.emplace_back(jm::view(name));
    }
    credit(run, card);
}

void read_steps(const jm::Training& training, const std::vector<std::size_t>& runs,
                const std::function<void()>& begin_run,
                const std::function<void(const jm_steps&)>& visit) {
    const jm::Records records(training);
    const double total = static_cast<double>(count_steps(records, runs));
    std::uint64_t steps_read = 0;
    for (const std::size_t run : runs) {
        begin_run();
        records.read(run, [&](const jm_steps& steps) {
            if (training.should_stop()) {
                throw jm::Halt(JM_STOP);
            }
            visit(steps);
            steps_read += steps.count;
            training.progress("reading steps", static_cast<double>(steps_read) / total);
        });
    }
}

bool is_move(const jm_steps& steps, std::size_t step) {
    return steps.verdict[step] == JM_ACCEPTED && !std::isnan(steps.cost_after[step]) &&
           (steps.position_distance[step] > 0 || steps.distance[step] > 0 ||
            std::abs(steps.cost_after[step] - steps.cost_before[step]) >
                1e-12 * std::abs(steps.cost_before[step]));
}

std::uint64_t count_steps(const jm::Records& records, const std::vector<std::size_t>& runs) {
    std::uint64_t steps = 0;
    for (const std::size_t run : runs) {
        steps += records.info(run).recorded_steps;
    }
    return steps;
}

}  // namespace neural

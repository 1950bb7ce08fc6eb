#include "training/records.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <set>

#include "store/sources.hpp"
#include "store/stored_numbers.hpp"
#include "store/training_queries.hpp"

namespace journeyman {
namespace {

constexpr std::uint64_t batch_steps = 16'384;

}  // namespace

void Records::add_recorded(Database& database, const RunFilter& filter) {
    std::set<std::string> repeatable;
    for (const std::int64_t id : find_runs(database, filter)) {
        Statement row = select_repetition_key(database, id);
        if (row.next() && (row.integer(0) != 0 || repeatable.insert(row.text(1)).second)) {
            add(database, id);
        }
    }
}

std::size_t Records::add(Database& database, std::int64_t id) {
    Entry& entry = runs_.emplace_back();
    entry.database = &database;
    entry.id = id;
    Statement run = select_recorded_run(database, id);
    if (!run.next()) {
        refuse_damaged(database, id, "it has no objectives");
    }
    const auto keep = [&](const Statement& row, int column) {
        return jm::text(entry.texts.emplace_back(row.text(column)));
    };
    const auto objectives = static_cast<std::uint32_t>(run.integer(8));

    for (Statement row = select_heuristics(database, id); row.next();) {
        const auto kind = static_cast<std::uint32_t>(
            std::ranges::find(heuristic_kinds, row.text(1)) - heuristic_kinds.begin());
        if (kind == heuristic_kinds.size()) {
            refuse_damaged(database, id, "a heuristic is of no known kind");
        }
        if (objectives > 1 || kind != JM_EXPLORATION) {
            entry.heuristic_names.push_back(keep(row, 0));
            entry.heuristics.push_back({kind, static_cast<std::uint32_t>(row.integer(2))});
        }
    }
    const bool feasible = run.integer(9) != 0;
    entry.brief = {sizeof(jm_brief),        objectives,   entry.heuristics.size(),
                   entry.heuristics.data(), keep(run, 0), keep(run, 1)};
    entry.info = {sizeof(jm_run_info),
                  &entry.brief,
                  entry.heuristic_names.data(),
                  keep(run, 2),
                  keep(run, 3),
                  keep(run, 4),
                  keep(run, 5),
                  keep(run, 6),
                  static_cast<std::uint64_t>(run.integer(7)),
                  feasible ? run.real(10) : jm::infinity,
                  feasible ? 0 : std::fmin(run.real(11), jm::infinity)};
    return runs_.size() - 1;
}

Instance Records::instance(std::size_t run, const Registry& registry) const {
    const Entry& entry = runs_[run];
    return stored_instance(*entry.database, registry.domain(jm::view(entry.info.domain)),
                           read_run(*entry.database, entry.id));
}

void Records::read(std::size_t run, std::uint64_t first, jm_steps& steps) {
    const Entry& entry = runs_[run];
    if (bookmark_.run != run || bookmark_.first > first) {
        bookmark_ = {run, 0, 0, 0};
    }
    Statement row = select_steps(*entry.database, entry.id, bookmark_.thread, bookmark_.step,
                                 batch_steps, first - bookmark_.first);
    columns_ = {};
    while (row.next()) {
        append(entry, row);
        bookmark_ = {run, first + columns_.window.size(), row.integer(0), row.integer(1)};
    }
    const Columns& c = columns_;
    const jm_steps all{steps.size,           c.window.size(),     c.window.data(),
                       c.chain.data(),       c.heuristic.data(),  c.verdict.data(),
                       c.survey.data(),      c.intensity.data(),  c.depth.data(),
                       c.cost_before.data(), c.cost_after.data(), c.duration.data(),
                       c.progress.data(),    c.distance.data(),   c.position_distance.data()};
    std::memcpy(&steps, &all, std::min<std::size_t>(steps.size, sizeof all));
}

void Records::append(const Entry& entry, const Statement& row) {
    const auto heuristic = static_cast<std::uint64_t>(row.integer(4));
    if (heuristic >= entry.heuristics.size()) {
        refuse_damaged(*entry.database, entry.id, "a step names a heuristic that the run lacks");
    }
    Columns& c = columns_;
    c.window.push_back(row.integer(2));
    c.chain.push_back(row.integer(3));
    c.heuristic.push_back(heuristic);
    const int judged = row.integer(5) != 0 ? JM_ACCEPTED : JM_REJECTED;
    c.verdict.push_back(row.type(5) == Statement::Type::null ? JM_UNJUDGED : judged);
    c.survey.push_back(row.integer(6) != 0);
    int column = 7;
    for (std::vector<double>* values :
         {&c.intensity, &c.depth, &c.cost_before, &c.cost_after, &c.duration, &c.progress,
          &c.distance, &c.position_distance}) {
        values->push_back(row.real(column++));
    }
}

}  // namespace journeyman

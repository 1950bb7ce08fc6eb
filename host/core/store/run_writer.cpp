#include "store/run_writer.hpp"

#include <algorithm>

#include "common/json.hpp"
#include "store/run_description.hpp"
#include "store/run_queries.hpp"

namespace journeyman {
namespace {

constexpr std::size_t snapshot_points = 200;

// Evenly spread along the first objective, with both ends.
Json thinned(const Points& front, const Instance& instance) {
    std::vector<std::size_t> rows = all_rows(front);
    std::ranges::sort(rows, {}, [&](std::size_t row) { return front[row][0]; });
    const std::size_t count = std::min(rows.size(), snapshot_points);
    Json points = Json::array();
    for (std::size_t pick = 0; pick < count; ++pick) {
        Objectives point{};
        std::ranges::copy(front[rows[pick * (rows.size() - 1) / std::max(count - 1, 1UL)]],
                          point.begin());
        points.push_back(instance.natural(point));
    }
    return points;
}

}  // namespace

std::optional<std::string> error_of(const RunResult& result) {
    return result.stop_reason == StopReason::memory ? std::optional("out of memory") : std::nullopt;
}

RunWriter::RunWriter(Database& database, const PreparedRun& prepared,
                     const std::vector<std::string>& tags, std::optional<std::uint64_t> record_cap)
    : database_(database), prepared_(prepared), record_cap_(record_cap.value_or(0)) {
    Transaction transaction(database);
    id_ = insert_run(database, describe_configuration(prepared, record_cap), prepared.options.seed);
    insert_heuristics();
    for (const std::string& tag : tags) {
        add_tag(database, id_, tag);
    }
    transaction.commit();
    if (record_cap) {
        steps_.emplace(database, id_);
    }
}

void RunWriter::insert_heuristics() {
    const Instance& instance = *prepared_.instance;
    Statement insert = database_.prepare(
        "INSERT INTO heuristics (run, heuristic, name, kind, uses) VALUES (?, ?, ?, ?, ?)");
    for (std::size_t h = 0; h < instance.heuristics().size(); ++h) {
        const jm_heuristic heuristic = instance.heuristics()[h];
        insert
            .bind(id_, h, jm::view(instance.heuristic_names()[h]), heuristic_kinds[heuristic.kind],
                  heuristic.uses)
            .run();
    }
}

RunResult& RunWriter::execute(Run& run) {
    try {
        return run.execute({steps_ ? &*steps_ : nullptr, record_cap_});
    } catch (const std::exception& failure) {
        mark_failed(failure.what());
        throw;
    }
}

void RunWriter::save(const RunResult& result) {
    try {
        if (steps_) {
            steps_->finish();
        }
        Transaction transaction(database_);
        insert_solutions(result);
        insert_statistics(result.statistics);
        insert_history(result.statistics);
        std::optional<double> objective;
        std::optional<double> violation;
        if (result.nearest_miss || !result.solutions.empty()) {
            violation = result.nearest_miss ? result.nearest_miss->violation : 0;
        }
        if (prepared_.instance->objective_count() == 1 && !result.solutions.empty()) {
            objective = prepared_.instance->natural(result.solutions.front()->objectives).front();
        }
        const std::optional<std::string> error = error_of(result);
        const char* status =
            result.stop_reason == StopReason::interrupt ? "unfinished" : "finished";
        database_.run(
            "UPDATE runs SET status = ?, error = ?, ended_by = ?, seconds = ?, steps = ?, "
            "objective = ?, violation = ? WHERE id = ?",
            error ? "failed" : status, error, name_of(result.stop_reason), result.seconds,
            result.steps, objective, violation, id_);
        transaction.commit();
    } catch (const std::exception& failure) {
        mark_failed(failure.what());
        throw;
    }
}

void RunWriter::insert_solutions(const RunResult& result) {
    const Instance& instance = *prepared_.instance;
    const std::string format = instance.domain().own_format();
    Statement insert = prepare_insert_solution(database_);
    for (const SolutionPointer& solution : result.solutions) {
        insert
            .bind(id_, solutions_written_++, to_text(instance.natural(solution->objectives)),
                  format, solution->owner->write(*solution, format))
            .run();
    }
    for (std::size_t k = 0; k < instance.objective_count() && !result.solutions.empty(); ++k) {
        const auto best = std::ranges::min_element(
            result.solutions, {}, [k](const SolutionPointer& s) { return s->objectives[k]; });
        set_best_objective(database_, instance.natural((*best)->objectives)[k], id_, k);
    }
    insert = database_.prepare(
        "INSERT INTO answers (run, number, weights, objectives) VALUES (?, ?, ?, ?)");
    std::size_t number = 0;
    for (const PreferenceAnswer& answer : result.answers) {
        insert
            .bind(id_, number++, to_text(answer.weights),
                  to_text(instance.natural(answer.objectives)))
            .run();
    }
}

void RunWriter::insert_statistics(const SearchStatistics& statistics) {
    Statement statement = database_.prepare(
        "UPDATE heuristics SET calls = ?, improved = ?, worsened = ?, abandoned = ?, accepted = ?, "
        "new_bests = ?, work = ?, seconds = ? WHERE run = ? AND heuristic = ?");
    std::size_t number = 0;
    for (const HeuristicCounts& c : statistics.counts()) {
        statement
            .bind(c.calls, c.improved, c.worsened, c.abandoned, c.accepted, c.new_bests, c.work,
                  c.seconds, id_, number++)
            .run();
    }
    statement = database_.prepare("INSERT INTO notes (run, name, count, last) VALUES (?, ?, ?, ?)");
    for (const auto& [name, note] : statistics.notes()) {
        statement.bind(id_, name, note.count, note.last).run();
    }
}

void RunWriter::insert_history(const SearchStatistics& statistics) {
    Statement statement = database_.prepare(
        "INSERT INTO curve (run, number, seconds, step, objective) VALUES (?, ?, ?, ?, ?)");
    std::size_t number = 0;
    for (const CurvePoint& point : statistics.curve()) {
        statement
            .bind(id_, number++, point.seconds, point.step,
                  point.objective * prepared_.instance->signs()[0])
            .run();
    }
    statement = database_.prepare(
        "INSERT INTO activity (run, number, progress, calls) VALUES (?, ?, ?, ?)");
    number = 0;
    for (const Activity& mark : statistics.activity()) {
        statement.bind(id_, number++, mark.progress, to_text(mark.calls)).run();
    }
    number = 0;
    for (const Snapshot& snapshot : statistics.snapshots()) {
        database_.run(
            "INSERT INTO snapshots (run, number, seconds, step, points) VALUES (?, ?, ?, ?, ?)",
            id_, number++, snapshot.seconds, snapshot.step,
            to_text(thinned(snapshot.front, *prepared_.instance)));
    }
}

void RunWriter::mark_failed(const std::string& cause) noexcept {
    try {
        steps_.reset();
        set_failed(database_, id_, cause);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
        // The run stays unfinished, and the first failure is the one to report.
    }
}

}  // namespace journeyman

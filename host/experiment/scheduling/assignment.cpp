#include "scheduling/assignment.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <unordered_set>

#include "common/hash.hpp"
#include "common/output_files.hpp"
#include "common/text.hpp"
#include "scheduling/ledger.hpp"

namespace journeyman {
namespace {

namespace fs = std::filesystem;

struct Lessons {
    std::vector<std::int64_t> runs;
    std::string identities;
    bool complete = true;
};

bool passes(const std::vector<std::string>& filter, const std::string& name) {
    return filter.empty() || contains(filter, name);
}

bool teaches(const Grid& grid, const Grid::Cell& cell, const PlannedTraining& training) {
    return grid.job(cell).terms.record_cap.value_or(0) != 0 &&
           passes(training.solvers, grid.stage->solvers[cell.solver].entry) &&
           passes(training.families, grid.problems[cell.problem].planned->family);
}

Lessons gather_lessons(const PlannedTraining& training, bool now, const Assigning& assigning) {
    Lessons lessons;
    std::unordered_set<std::int64_t> seen;
    for (const std::size_t stage : training.stages) {
        const Grid& grid = assigning.grid_of(stage);
        for (const Grid::Cell& cell : grid.cells) {
            if (!teaches(grid, cell, training)) {
                continue;
            }
            const Terms terms = grid.job(cell).terms;
            for (const std::uint64_t seed : seeds_of(terms)) {
                const std::string identity = cell.prospect.series.identity(seed);
                if (const std::int64_t id = finished_run(assigning.database, identity); id != 0) {
                    if (seen.insert(id).second) {
                        lessons.runs.push_back(id);
                        lessons.identities += identity;
                    }
                } else if (!now) {
                    lessons.complete = false;
                } else if (failed_run(assigning.database, identity)) {
                    assigning.warn(fmt::format("'{}' learns without the failed runs of {}",
                                               training.name, grid.describe(cell)));
                } else {
                    throw BadInput(fmt::format(
                        "{}: {} lacks the run of {} with seed {}; run the stage '{}' first, and "
                        "merge all its shards",
                        training.place, assigning.database_path, grid.describe(cell), seed,
                        grid.stage->name));
                }
            }
        }
    }
    return lessons;
}

// Has the learner check the order, and returns the hash of all that it depends on but its lessons.
std::string check_order(const TrainJob& job, const std::string& place, const Assigning& assigning) {
    std::string hash;
    distribute(
        assigning.trainers, 1, [&](std::size_t) { return message_for(job, assigning.folder); },
        [&](std::size_t, const Message& answer) {
            expect_success(answer, place);
            hash = answer.head["hash"];
        });
    return hash;
}

}  // namespace

Assignment assign(const PlannedTraining& training, bool now, const Assigning& assigning) {
    TrainJob job{
        training.order, training.patience, fs::absolute(assigning.database_path), {}, true};
    const bool awaits_start = assigning.awaited_models.contains(training.order.from);
    if (awaits_start) {
        job.order.from.clear();
    }
    const std::string order_hash = check_order(job, training.place, assigning);
    Lessons lessons = gather_lessons(training, now, assigning);

    Assignment assignment{
        {training.order, training.patience, job.database, std::move(lessons.runs), false}, "", ""};
    if (lessons.complete && !awaits_start) {
        assignment.identity = hash_of(order_hash + lessons.identities);
        if (fs::is_regular_file(training.order.out)) {
            const std::string hash = hash_of(read_file(training.order.out).content);
            assignment.model_hash =
                is_trained(assigning.database, assignment.identity, hash) ? hash : "";
        }
    }
    return assignment;
}

void spare_foreign_model(const PlannedTraining& training, const Assigning& assigning) {
    const fs::path path = training.order.out;
    if (!fs::is_regular_file(path)) {
        return;
    }
    const std::string content = read_file(path).content;
    const std::string hash = hash_of(content);
    if (!was_ever_trained(assigning.database, hash)) {
        const fs::path copy = with_suffix(path.parent_path() / path.stem(),
                                          fmt::format("-{:.8}{}", hash, path.extension().string()));
        write_file(copy, content);
        assigning.warn(fmt::format("{} was not trained from {}, so a copy is kept as {}",
                                   path.string(), assigning.database_path,
                                   copy.filename().string()));
    }
}

}  // namespace journeyman

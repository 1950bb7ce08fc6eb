#include "store/step_writer.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace journeyman {
namespace {

constexpr std::size_t max_queued_batches = 256;
// A short transaction lets other processes have their turn at the file.
constexpr std::size_t batches_per_transaction = 16;
// Many rows in one statement save SQLite from opening the table and seeking for each.
constexpr std::size_t block_rows = 64;

std::string insert_steps(std::size_t rows) {
    std::string sql =
        "INSERT INTO steps (run, thread, step, child, \"window\", chain, decision, heuristic, "
        "stage, survey, intensity, depth, cost_before, cost_after, duration, progress, accepted, "
        "new_best, distance, position_distance) VALUES ";
    for (std::size_t row = 0; row < rows; ++row) {
        sql += "(?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?),";
    }
    sql.pop_back();
    return sql;
}

void insert(Statement& statement, std::int64_t run, std::uint32_t thread,
            std::span<const Step> steps) {
    for (const Step& s : steps) {
        statement.bind(run, thread, s.number, s.child, s.window, s.chain, s.decision, s.heuristic,
                       s.stage, s.survey, s.intensity, s.depth, s.cost_before, s.cost_after,
                       s.duration, s.progress);
        if (s.verdict == JM_UNJUDGED) {
            statement.bind(std::nullopt);
        } else {
            statement.bind(s.verdict == JM_ACCEPTED);
        }
        statement.bind(s.new_best, s.distance, s.position_distance);
    }
    statement.run();
}

}  // namespace

StepWriter::StepWriter(Database& database, std::int64_t run)
    : database_(database),
      run_(run),
      insert_block_(database.prepare(insert_steps(block_rows))),
      insert_step_(database.prepare(insert_steps(1))),
      insert_event_(
          database.prepare("INSERT INTO events (run, thread, after_step, name, value, jump) "
                           "VALUES (?, ?, ?, ?, ?, ?)")),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

void StepWriter::accept(StepBatch batch) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return queue_.size() < max_queued_batches; });
    queue_.push_back(std::move(batch));
    changed_.notify_all();
}

void StepWriter::finish() {
    if (thread_.joinable()) {
        thread_.request_stop();
        thread_.join();
    }
    if (failure_) {
        std::rethrow_exception(std::exchange(failure_, nullptr));
    }
}

void StepWriter::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return !queue_.empty(); })) {
        const auto end = queue_.begin() + std::min(queue_.size(), batches_per_transaction);
        const std::vector batches(std::move_iterator(queue_.begin()), std::move_iterator(end));
        queue_.erase(queue_.begin(), end);
        changed_.notify_all();
        lock.unlock();
        try {
            if (!failure_) {
                write(batches);
            }
        } catch (...) {
            failure_ = std::current_exception();
        }
        lock.lock();
    }
}

void StepWriter::write(const std::vector<StepBatch>& batches) {
    Transaction transaction(database_);
    std::int64_t written = 0;
    for (const StepBatch& batch : batches) {
        for (const auto& [first, last] : batch.withdrawn) {
            database_.run("DELETE FROM steps WHERE run = ? AND thread = ? AND step BETWEEN ? AND ?",
                          run_, batch.thread, first, last);
            written -= database_.integer("SELECT changes()");
            database_.run(
                "DELETE FROM events WHERE run = ? AND thread = ? AND after_step BETWEEN ? AND ?",
                run_, batch.thread, first, last);
        }
        for (std::span steps(batch.steps); !steps.empty();) {
            const std::size_t rows = steps.size() >= block_rows ? block_rows : 1;
            insert(rows == 1 ? insert_step_ : insert_block_, run_, batch.thread, steps.first(rows));
            steps = steps.subspan(rows);
        }
        for (const Event& event : batch.events) {
            insert_event_
                .bind(run_, batch.thread, event.after_step, event.name, event.value, event.jump)
                .run();
        }
        written += std::ssize(batch.steps);
    }
    database_.run("UPDATE runs SET recorded_steps = recorded_steps + ? WHERE id = ?", written,
                  run_);
    transaction.commit();
}

}  // namespace journeyman

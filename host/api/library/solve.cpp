#include "library/solve.hpp"

#include <algorithm>
#include <boost/scope/scope_exit.hpp>

#include "fronts/formats.hpp"
#include "output/result_json.hpp"
#include "store/schema.hpp"
#include "store/sources.hpp"

namespace journeyman {

std::vector<double> SolveResult::objectives(std::size_t solution) const {
    return prepared_->instance->natural(details_->solutions.at(solution)->objectives);
}

std::string SolveResult::file(std::size_t solution, std::string_view format) const {
    const Solution& chosen = *details_->solutions.at(solution);
    return chosen.owner->write(chosen, format);
}

std::string SolveResult::json() const { return result_json(*prepared_, *details_); }

SolveResult solve(const Registry& registry, RunOptions options, const Control<RunStatus>& control,
                  const std::string& database) {
    if (database.empty() && (record_cap_of(options) || !options.tags.empty())) {
        throw BadInput("recorded steps and tags need a database");
    }
    const auto prepared = prepare_run({registry, std::move(options)});
    if (control.warn) {
        std::ranges::for_each(prepared->instance->warnings(), control.warn);
    }
    std::optional<Database> store;
    Solve task(prepared, control);
    if (!database.empty()) {
        store = open_or_create_store(database);
        keep_sources(*store, *prepared);
        task.store_in(*store);
    }
    SolveResult result = task.search();
    task.save(result);
    return result;
}

std::shared_ptr<const PreparedRun> prepare_run(CheckedRun checked) {
    std::vector<InputFile> front;
    if (checked.options.start && checked.instance->objective_count() > 1) {
        front = solutions_of_front(*checked.options.start);
    }
    return std::make_shared<PreparedRun>(std::move(checked), std::move(front));
}

std::optional<std::uint64_t> record_cap_of(const RunOptions& options) {
    return options.record_cap == 0 ? std::nullopt : options.record_cap;
}

Solve::Solve(std::shared_ptr<const PreparedRun> prepared, Control<RunStatus> control)
    : control_(std::move(control)),
      state_(std::make_shared<State>(std::move(prepared), control_.cancellation)) {
    if (control_.warn) {
        std::ranges::for_each(run().warnings(), control_.warn);
    }
}

RunWriter& Solve::store_in(Database& database) {
    const PreparedRun& prepared = *state_->prepared;
    return writer_.emplace(database, prepared, prepared.options.tags,
                           record_cap_of(prepared.options));
}

SolveResult Solve::search() {
    reporter_ = control_.report_progress([this] { return run().status(); });
    const boost::scope::scope_exit ended([this] { reporter_ = {}; });
    return share(writer_ ? writer_->execute(state_->run) : state_->run.execute());
}

SolveResult Solve::salvage() {
    reporter_ = {};
    return share(state_->run.salvage());
}

void Solve::save(const SolveResult& result) {
    if (writer_) {
        writer_->save(result.details());
    }
}

}  // namespace journeyman

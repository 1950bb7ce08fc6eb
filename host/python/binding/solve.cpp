// Solving, and what Python can then ask of the result.
#include "binding/solve.hpp"

#include "binding/call.hpp"
#include "binding/domain.hpp"
#include "binding/fronts.hpp"
#include "binding/plugins.hpp"
#include "common/output_files.hpp"
#include "common/text.hpp"
#include "figures/markup.hpp"
#include "fronts/plot.hpp"
#include "library/solve.hpp"
#include "output/front_choice.hpp"
#include "output/result_json.hpp"
#include "store/schema.hpp"
#include "store/sources.hpp"

namespace journeyman::python {
namespace {

// A result, or some of its solutions.
class FinishedRun {
public:
    FinishedRun(SolveResult result, std::optional<std::int64_t> id, std::exception_ptr unsaved)
        : result_(std::make_shared<SolveResult>(std::move(result))),
          rows_(result_->size()),
          id_(id),
          unsaved_(std::move(unsaved)) {
        std::iota(rows_.begin(), rows_.end(), 0);
    }

    void check_saved() {
        if (unsaved_) {
            std::rethrow_exception(std::exchange(unsaved_, nullptr));
        }
    }

    Json head() const {
        Json json = parse_json(result_json(prepared(), copy_with({})));
        json.erase("solutions");
        json["run"] = id_ ? Json(*id_) : Json();
        json["file_format"] = instance().domain().own_format();
        return json;
    }

    nb::bytes objectives() const {
        std::vector<double> values;
        for (const std::size_t row : rows_) {
            std::ranges::copy(result_->objectives(row), std::back_inserter(values));
        }
        return bytes_of(values);
    }

    SharedSolution solution(std::size_t index) const {
        return {{result_, details().solutions[rows_.at(index)].get()}};
    }

    Json curve() const {
        Json points = Json::array();
        for (const CurvePoint& point : details().statistics.curve()) {
            points.push_back({point.seconds, point.step, point.objective * instance().signs()[0]});
        }
        return points;
    }

    Json heuristics() const {
        Json rows = Json::array();
        for (const HeuristicCounts& counts : details().statistics.counts()) {
            const std::size_t number = rows.size();
            rows.push_back({{"name", jm::view(instance().heuristic_names()[number])},
                            {"kind", heuristic_kinds[instance().heuristics()[number].kind]},
                            {"calls", counts.calls},
                            {"improved", counts.improved},
                            {"worsened", counts.worsened},
                            {"abandoned", counts.abandoned},
                            {"accepted", counts.accepted},
                            {"new_bests", counts.new_bests},
                            {"seconds", counts.seconds}});
        }
        return rows;
    }

    Json summary() const {
        if (rows_.empty()) {
            return headline(prepared(), details()) + explain_no_solution(prepared(), details());
        }
        RunResult part = copy_with(rows_);
        const std::unique_ptr<Output> output = output_for(prepared(), {}, {});
        output->select(part);
        return headline(prepared(), part) + output->summary(part);
    }

    FinishedRun choose(const Json& choice) const {
        if (instance().objective_count() == 1) {
            throw BadInput("choosing needs an instance of several objectives");
        }
        require_solutions();
        Front front = empty_front(instance());
        for (const std::size_t row : rows_) {
            front.add_natural(result_->objectives(row));
        }
        const SelectionCriteria criteria = selection_criteria(choice_from(choice), front);
        FinishedRun chosen = *this;
        chosen.rows_ = select(front, criteria);
        if (chosen.rows_.empty()) {
            throw BoundsUnmet(explain_unmet(front, criteria));
        }
        for (std::size_t& row : chosen.rows_) {
            row = rows_[row];
        }
        return chosen;
    }

    // Returns the warnings.
    Json save(const Json& options) const {
        require_solutions();
        Texts warnings;
        const auto keep = [&](const std::string& warning) { warnings.push_back(warning); };
        const std::unique_ptr<Output> output =
            output_for(prepared(), outputs_in(options, keep), choice_in(options));
        check_outputs(prepared(), *output, "");
        RunResult part = copy_with(rows_);
        output->select(part);
        output->save(part);
        return warnings;
    }

    bool draws() const { return instance().domain().table<void>(JM_TABLE_DRAWING) != nullptr; }

    // New bests are a front of time against the objective.
    void plot_curve(const Json& given) const {
        const std::string path = given;
        require_solutions();
        check_extension("plot", path, {"svg", "html"});
        check_planned_outputs({{path}}, instance().file_names(), prepared().registry.prefix());
        Front front;
        front.name = instance().name();
        front.objectives = {{"time", "s", false}, instance().objectives().front()};
        for (const Json& point : curve()) {
            front.add_natural(std::array<double, 2>{point[0], point[2]});
        }
        const std::vector<MarkedPoint> marks{{front.points.size() - 1, "best", true}};
        write_file(path, extension_of(path) == "svg"
                             ? front_svg(front, marks)
                             : figure_page(front.name, "", front_svg(front, marks)));
    }

private:
    const PreparedRun& prepared() const { return result_->prepared(); }
    const Instance& instance() const { return *prepared().instance; }
    const RunResult& details() const { return result_->details(); }

    void require_solutions() const {
        if (rows_.empty()) {
            throw BadInput("this result has no feasible solution");
        }
    }

    // An Output takes a result apart as it selects.
    RunResult copy_with(const Rows& rows) const {
        const RunResult& all = details();
        RunResult part{{},        all.answers,        nullptr,       all.stop_reason, all.seconds,
                       all.steps, all.recorded_steps, all.statistics};
        for (const std::size_t row : rows) {
            Context& owner = *all.solutions[row]->owner;
            owner.copy(*all.solutions[row], *part.solutions.emplace_back(owner.create()));
        }
        return part;
    }

    std::shared_ptr<SolveResult> result_;
    Rows rows_;
    std::optional<std::int64_t> id_;
    std::exception_ptr unsaved_;
};

// One thread that calls Python keeps the GIL. Were it to let go after every call, any other busy
// thread would make it wait for 5 ms each time.
SolveResult search_showing_progress(Solve& task, const Control<RunStatus>& control,
                                    bool keeps_gil) {
    const std::jthread reporter = control.report_progress([&] { return task.run().status(); });
    std::optional<nb::gil_scoped_acquire> gil;
    if (keeps_gil) {
        gil.emplace();
    }
    return task.search();
}

// What cannot be saved is reported later, so that the caller still gets the result.
std::exception_ptr save_all(Solve& task, const SolveResult& result, Output* output,
                            const Warn& warn) {
    RunResult& details = result.details();
    if (details.solutions.empty()) {
        warn(explain_no_solution(result.prepared(), details));
    }
    if (details.stop_reason == StopReason::memory) {
        warn("out of memory, so the search ended early, with what it had found");
    }
    try {
        Attempts attempts;
        attempts.make([&] { task.save(result); });
        if (output != nullptr && !details.solutions.empty()) {
            output->select(details);
            attempts.make([&] { output->save(details); });
        }
        attempts.throw_failures();
    } catch (...) {
        return std::current_exception();
    }
    return nullptr;
}

FinishedRun solve_for_python(const Registry& registry, Call& call, const Json& options) {
    std::shared_ptr<const PreparedRun> prepared;
    call.run(true, [&] { prepared = prepare_run({registry, run_options(options)}); });
    const Control<RunStatus> control = call.control<RunStatus>();
    std::ranges::for_each(prepared->instance->warnings(), control.warn);
    const bool domain_in_python = calls_python(prepared->instance->domain());
    const bool in_python = domain_in_python || calls_python(*prepared->named->choice().plugin);
    if (domain_in_python && prepared->threads() > 1) {
        control.warn("Python runs on one thread at a time, so more threads make it no faster");
    }

    std::optional<FinishedRun> finished;
    call.run(in_python, [&] {
        const std::string path = member(options, "database");
        const ChoiceOptions choice = choice_in(options);
        const std::unique_ptr<Output> output =
            output_for(*prepared, outputs_in(options, control.warn), choice);
        check_outputs(*prepared, *output, path);
        std::optional<Database> database;
        std::optional<std::int64_t> id;
        Solve task(prepared, {control.cancellation, nullptr, control.warn});
        if (!path.empty()) {
            database = open_or_create_store(path);
            keep_sources(*database, *prepared);
            id = task.store_in(*database).id();
        }
        const SolveResult result =
            search_showing_progress(task, control, in_python && prepared->threads() == 1);
        const bool has_work = !output->files().empty() || choice != ChoiceOptions{};
        const std::exception_ptr unsaved =
            save_all(task, result, has_work ? output.get() : nullptr, control.warn);
        finished.emplace(result, id, unsaved);
    });
    return std::move(*finished);
}

Json file_text(const SharedSolution& shared, const std::string& format) {
    Context& owner = *shared.solution->owner;
    const Plugin& domain = owner.instance().domain();
    if (!format.empty() && !contains(domain.formats(), format)) {
        throw BadInput(unknown_name("format", format, domain.formats()));
    }
    return owner.write(*shared.solution, format.empty() ? domain.own_format() : format);
}

}  // namespace

std::optional<BudgetOption> budget_in(const Json& options) {
    if (!options.contains("budget")) {
        return std::nullopt;
    }
    return BudgetOption{options["budget"]["in_steps"], options["budget"]["amount"]};
}

RunOptions run_options(const Json& options) {
    RunOptions run;
    run.files = files_of(options, "files");
    run.domain = member(options, "domain");
    run.solver = member(options, "solver");
    run.assignments = member<Texts>(options, "assignments");
    run.set_files = files_of(options, "set_files");
    if (options.contains("model")) {
        run.model = file_of(options["model"]);
    }
    if (options.contains("start")) {
        run.start = file_of(options["start"]);
    }
    run.permissions = {member<Texts>(options, "allow"), member<Texts>(options, "deny")};
    run.budget = budget_in(options);
    run.clock = member(options, "clock") == "cpu" ? ClockKind::cpu : ClockKind::wall;
    run.stall = optional_member<double>(options, "stall");
    run.target = optional_member<double>(options, "target");
    run.seed = options["seed"];
    run.threads = optional_member<std::uint64_t>(options, "threads");
    run.archive_cap = optional_member<std::uint64_t>(options, "archive_cap");
    run.record_cap = optional_member<std::uint64_t>(options, "record_cap");
    run.tags = member<Texts>(options, "tags");
    return run;
}

void bind_solve(nb::module_& module) {
    nb::class_<SharedSolution>(module, "Solution")
        .def("objectives",
             [](const SharedSolution& shared) {
                 return shared.solution->owner->instance().natural(shared.solution->objectives);
             })
        .def("json",
             [](const SharedSolution& shared) {
                 return Json(shared.solution->owner->json(*shared.solution));
             })
        .def("object", [](const SharedSolution& shared) { return object_in(*shared.solution); })
        .def("file", file_text);
    nb::class_<FinishedRun>(module, "Run")
        .def("check_saved", &FinishedRun::check_saved)
        .def("head", &FinishedRun::head)
        .def("objectives", &FinishedRun::objectives)
        .def("solution", &FinishedRun::solution)
        .def("curve", &FinishedRun::curve)
        .def("heuristics", &FinishedRun::heuristics)
        .def("summary", &FinishedRun::summary)
        .def("choose", &FinishedRun::choose)
        .def("save", &FinishedRun::save)
        .def_prop_ro("draws", &FinishedRun::draws)
        .def("plot_curve", &FinishedRun::plot_curve);
    module.def("solve", solve_for_python);
}

}  // namespace journeyman::python

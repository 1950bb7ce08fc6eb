// Evaluating, generating, training, experiments and checks.
#include "binding/call.hpp"
#include "binding/plugins.hpp"
#include "binding/solve.hpp"
#include "checks/suite.hpp"
#include "common/output_files.hpp"
#include "library/evaluate.hpp"
#include "library/generate.hpp"
#include "output/overwriting.hpp"

namespace journeyman::python {
namespace {

bool any_calls_python(const Registry& registry) {
    return std::ranges::any_of(registry.plugins(), calls_python);
}

Json evaluate_for_python(const Registry& registry, Call& call, const Json& options) {
    Evaluation evaluation;
    call.run(true, [&] {
        evaluation =
            evaluate(registry,
                     {files_of(options, "files"), file_of(options["solution"]), options["domain"],
                      member<Texts>(options, "assignments"), files_of(options, "set_files")},
                     call.warn());
    });
    return {{"objectives", evaluation.objectives}, {"violations", evaluation.violations}};
}

Json generate_for_python(const Registry& registry, const Json& options) {
    const nb::gil_scoped_release released;
    const InputFile file = generate(registry, {options["domain"], options["size"], options["seed"],
                                               member<Texts>(options, "assignments"),
                                               optional_member<std::string>(options, "out")});
    return Json::array({file.name, file.content});
}

Json train_for_python(const Registry& registry, Call& call, const Json& options) {
    const TrainingOptions training{
        options["learner"],
        options["out"],
        options["from"],
        options["domain"],
        member<Texts>(options, "instances"),
        member<Texts>(options, "assignments"),
        options["seed"],
        options["seconds"],
        options["resume"],
        member(options, "clock") == "cpu" ? ClockKind::cpu : ClockKind::wall,
        options["threads"]};
    TrainingResult result;
    call.run(any_calls_python(registry), [&] {
        result = train(registry, training, {options["database"], member<Texts>(options, "tags")},
                       call.control<TrainingStatus>());
    });
    const Plugin& learner = registry.learner(training.learner);
    return {{"outcome", training_json(learner, training, result)}, {"text", result.text}};
}

void save_model(const Json& prefix, const Json& path, const nb::bytes& content) {
    check_model_output(path, {});
    check_overwriting({path}, prefix);
    write_file(path, std::string_view(content.c_str(), content.size()));
}

Json experiment_for_python(const Registry& registry, Call& call, const Json& options) {
    ExperimentOptions chosen{options["database"], options["stage"]};
    if (options.contains("shard")) {
        chosen.shard = {options["shard"][0].get<std::size_t>() - 1, options["shard"][1]};
    }
    chosen.command = "journeyman.experiment, in Python";
    chosen.overrides = {budget_in(options), optional_member<std::uint64_t>(options, "seeds")};
    chosen.jobs = options["jobs"];
    chosen.dry_run = options["dry_run"];
    chosen.worker_program = member<Texts>(options, "workers");
    ExperimentResult result;
    call.run(false, [&] {
        result = experiment(registry, file_of(options["plan"]), chosen,
                            call.control<TimeEstimate::State>());
    });
    Json outcome = experiment_json(result, chosen.database);
    outcome["interrupted"] = result.interrupted;
    outcome["text"] = experiment_summary(result, chosen, call.warn());
    return outcome;
}

Json check_for_python(const Registry& registry, Call& call, const Json& options) {
    const Plugin& plugin = registry.any(member(options, "plugin"));
    const auto only = member<Texts>(options, "tests");
    conformance::require_known(only);
    Json findings = Json::array();
    std::string text;
    call.run(false, [&] {
        conformance::examine(
            plugin,
            {options["domain"], options["model"], member<Texts>(options, "instances"),
             member<Texts>(options, "assignments")},
            only, {member<Texts>(options, "workers"), options["patience"], call.cancellation()},
            [&](const conformance::Finding& finding) {
                findings.push_back(conformance::json_of(plugin, finding));
                text += conformance::text_of(finding);
            });
    });
    return {{"findings", findings}, {"text", text}};
}

}  // namespace

void bind_library(nb::module_& module) {
    module.def("evaluate", evaluate_for_python);
    module.def("generate", generate_for_python);
    module.def("train", train_for_python);
    module.def("save_model", save_model);
    module.def("experiment", experiment_for_python);
    module.def("check", check_for_python);
}

}  // namespace journeyman::python

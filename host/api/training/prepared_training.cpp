#include "training/prepared_training.hpp"

#include <algorithm>
#include <iterator>

#include "common/output_files.hpp"

namespace journeyman {
namespace {

TrainingRequest read_request(const Registry& registry, const TrainingOptions& options) {
    TrainingRequest request;
    request.learner = &registry.learner(options.learner);
    request.settings = Settings(request.learner->other_parameters());
    request.seed = options.seed;
    request.seconds = options.seconds;
    request.clock = options.clock;
    request.threads = options.threads;
    request.model_path = options.out;
    request.checkpoint_path = with_suffix(options.out, ".checkpoint");
    if (!options.from.empty()) {
        request.from = read_file(options.from);
    }
    request.shipped = shipped_model(registry, request.learner->name());
    if (options.resume) {
        if (!std::filesystem::exists(request.checkpoint_path)) {
            throw BadInput(
                request.checkpoint_path +
                ": no checkpoint was saved; to go on from a saved model, give --from MODEL");
        }
        request.checkpoint = read_file(request.checkpoint_path);
    }
    return request;
}

// Also gives the learner its settings, which share their assignments with the domain's.
InstanceSet read_instance_set(const Registry& registry, const TrainingOptions& options,
                              Settings& training) {
    InstanceSet instance_set;
    instance_set.instances = read_files(options.instances);
    std::vector<Scope> scopes{{"solver", &training}};
    if (!options.domain.empty() || !options.instances.empty()) {
        std::vector<InputFile> first;
        if (!options.instances.empty()) {
            first.push_back(instance_set.instances.front());
        }
        instance_set.domain = &choose_domain(registry, options.domain, first);
        instance_set.domain_settings = Settings(instance_set.domain->parameters());
        instance_set.generator_settings = Settings(instance_set.domain->other_parameters());
        scopes.push_back({"domain", &instance_set.domain_settings});
        scopes.push_back({"generator", &instance_set.generator_settings, true});
    }
    assign(options.assignments, scopes);
    return instance_set;
}

}  // namespace

PreparedTraining prepare_training(const Registry& registry, const TrainingOptions& options,
                                  const std::string& database) {
    PreparedTraining prepared{read_request(registry, options), {}};
    prepared.instance_set = read_instance_set(registry, options, prepared.request.settings);

    std::vector<std::string> inputs = options.instances;
    inputs.push_back(database);
    for (const Settings* settings :
         {&prepared.request.settings, &prepared.instance_set.domain_settings}) {
        std::ranges::copy(settings->file_names(), std::back_inserter(inputs));
    }
    check_model_output(prepared.request.model_path, inputs);
    check_model_output(prepared.request.checkpoint_path, inputs);
    return prepared;
}

}  // namespace journeyman

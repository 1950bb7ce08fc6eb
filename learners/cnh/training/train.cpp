#include "cnh/training/train.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "cnh/baselines/networks.hpp"
#include "cnh/cuda/backend.hpp"
#include "cnh/torch/backend.hpp"
#include "cnh/torch/trainer.hpp"
#include "cnh/training/batch_sampler.hpp"
#include "cnh/training/label_file.hpp"
#include "cnh/training/schedule.hpp"
#include "cnh/training/validation.hpp"

namespace cnh {

NLOHMANN_JSON_SERIALIZE_ENUM(Optimiser, {{Optimiser::adam, "adam"}, {Optimiser::muon, "muon"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Loss, {{Loss::reinforce, "reinforce"}, {Loss::pairwise, "pairwise"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Recipe, seed, source, sizes, batch, stochastic_preferences, skew,
                                   imitation_batches, imitation_rate, teacher_effort,
                                   reinforce_batches, reinforce_rate, reinforce_starts, optimiser,
                                   scaled_advantages, loss, tasks, inner_batches, submodels,
                                   finetune_batches)

namespace {

using Json = nlohmann::json;

// All that a checkpoint holds.
struct TrainingState {
    Model model;
    neural::Tensors moments;
    neural::ModelCard card;
    std::uint64_t done = 0;
    Json earlier = Json::array();  // The recipes that the starting model went through.
    Json curve = Json::array();
};

Json recipe_of(const neural::ModelCard& card, std::string_view file_name) {
    Json recipe = Json::parse(card.recipe, nullptr, false);
    if (!recipe.contains("earlier") || !recipe["earlier"].is_array() ||
        !recipe["batches_done"].is_number_unsigned()) {
        throw jm::BadInput(fmt::format("{}: the file is damaged: it has no recipe", file_name));
    }
    return recipe;
}

TrainingState load(const jm::File& file, const ModelConfig& wanted) {
    const Problem& problem = wanted.problem;
    neural::ModelFile stored = neural::read_model(file, learner_name(wanted.method));
    TrainingState progress;
    progress.model = take_model(stored, file.name);
    progress.moments = std::move(stored.tensors);
    progress.card = std::move(stored.card);
    const ModelConfig& config = progress.model.config;
    if (config.problem != problem) {
        throw jm::BadInput(fmt::format("{}: the model is for {}, and the training is on {}",
                                       file.name, config.problem.describe(), problem.describe()));
    }
    return progress;
}

TrainingState resume(const jm::File& file, const ModelConfig& config, const jm::Settings& settings,
                     const Recipe& recipe) {
    TrainingState progress = load(file, config);
    if (adjusted(progress.model.config, settings) != progress.model.config) {
        throw jm::BadInput(
            fmt::format("{}: a resumed model's design cannot change, and this one's is {}",
                        file.name, progress.card.design));
    }
    Json stored = Recipe{};  // For the keys that an earlier release did not write.
    stored.update(recipe_of(progress.card, file.name));
    const Json wanted = recipe;
    for (const auto& [key, value] : wanted.items()) {
        if (stored.value(key, Json()) != value) {
            throw jm::BadInput(fmt::format(
                "{}: it was trained with {} {}, not {}; resume with the same options, or begin "
                "anew with --from",
                file.name, key, stored.value(key, Json()).dump(), value.dump()));
        }
    }
    progress.done = stored["batches_done"];
    progress.earlier = stored["earlier"];
    const Json evaluation = Json::parse(progress.card.evaluation, nullptr, false);
    if (evaluation.contains("validation") && evaluation["validation"].is_array()) {
        progress.curve = evaluation["validation"];
    }
    return progress;
}

TrainingState warm_start(const jm::File& file, const ModelConfig& config,
                         const jm::Settings& settings) {
    TrainingState progress = load(file, config);
    std::optional<Model> model =
        reconfigured(progress.model, adjusted(progress.model.config, settings));
    if (!model) {
        throw jm::BadInput(fmt::format(
            "{}: a model's design cannot change, but for scalarisation, neighbours and candidates, "
            "and for adding shortcut, foresight or weighted_norm; this one's is {}",
            file.name, progress.card.design));
    }
    progress.model = std::move(*model);  // It has no submodels.
    progress.moments.clear();
    Json last = recipe_of(progress.card, file.name);
    progress.earlier = last["earlier"];
    last.erase("earlier");
    last["design"] = Json::parse(progress.card.design);
    progress.earlier.push_back(last);
    return progress;
}

ModelConfig new_config(Method method, const Source& source, const jm::Settings& settings) {
    ModelConfig config = default_config(method, source.problem(), settings);
    config.scalarisation = source.scalarisation().value_or(config.scalarisation);
    return adjusted(config, settings);
}

TrainingState begin(const jm::Training& training, const ModelConfig& config, const Recipe& recipe) {
    const jm::Settings settings = training.settings();
    if (const std::optional<jm::File> checkpoint = training.checkpoint()) {
        return resume(*checkpoint, config, settings, recipe);
    }
    if (const std::optional<jm::File> from = training.from()) {
        return warm_start(*from, config, settings);
    }
    TrainingState progress;
    progress.model = untrained(config, recipe.seed);
    return progress;
}

void credit(const Source& source, const Recipe& recipe, neural::ModelCard& card) {
    if (recipe.imitation_batches > 0) {
        card.teachers = {teacher_name};
    }
    for (const neural::TrainingInstance& instance : source.given()) {
        if (std::ranges::find(card.instances, instance) == card.instances.end()) {
            card.instances.push_back(instance);
        }
    }
}

void save(const jm::Training& training, const Recipe& recipe, TrainingState& progress) {
    Json described = recipe;
    described["batches_done"] = progress.done;
    described["earlier"] = progress.earlier;
    progress.card.recipe = described.dump();
    progress.card.evaluation = Json{{"validation", progress.curve}}.dump();

    neural::ModelFile file = to_file(progress.model, progress.card);
    neural::ModelFile checkpoint = file;
    checkpoint.tensors.insert(progress.moments.begin(), progress.moments.end());
    training.save_checkpoint(neural::write_model(checkpoint));
    // Without all its submodels it would solve badly, and might replace a model that has them.
    if (progress.model.submodels.size() < recipe.submodels) {
        return;
    }
    for (auto& [name, tensor] : file.tensors) {
        tensor.halve();
    }
    training.save_model(neural::write_model(file));
}

void report(const jm::Training& training, const Recipe& recipe, const TrainingState& progress) {
    const std::string problem = progress.model.config.problem.describe();
    std::string text = fmt::format(
        "{} for {}: {} of {} batches\n\n{:>9}  validation hypervolume  at ten times the size\n",
        learner_name(progress.model.config.method), problem, progress.done, recipe.batches(),
        "batch");
    const std::size_t stride = progress.curve.size() / 10 + 1;
    for (std::size_t index = (progress.curve.size() - 1) % stride; index < progress.curve.size();
         index += stride) {
        const Json& point = progress.curve[index];
        text += fmt::format("{:>9}  {:22.4f}", point.value("batch", std::uint64_t{0}),
                            point.value("hypervolume", 0.0));
        text += point.contains("hypervolume_large")
                    ? fmt::format("  {:21.4f}\n", point.value("hypervolume_large", 0.0))
                    : "\n";
    }
    training.report(Json{{"domain", progress.model.config.problem.domain()},
                         {"recipe", Json::parse(progress.card.recipe)},
                         {"validation", progress.curve}}
                        .dump(),
                    text);
}

}  // namespace

void train(Method method, const jm::Training& training, const Source& source,
           const MakeBackend& on_cpu) {
    const jm::Settings settings = training.settings();
    const ModelConfig wanted = new_config(method, source, settings);
    Recipe recipe = read_recipe(wanted, settings, training.seed());
    recipe.source = source.identity();
    TrainingState progress = begin(training, wanted, recipe);
    credit(source, recipe, progress.card);
    const ModelConfig config = progress.model.config;
    BatchSampler sampler(source, recipe, config.scalarisation);

    const auto device = settings.choice<Device>("device");
    torch::use_threads(
        static_cast<int>(std::max<std::int64_t>(settings.integer("threads"), training.threads())));
    torch::Trainer trainer(progress.model, progress.moments, device);
    const bool on_gpu = device != Device::cpu && torch::has_gpu();
    const std::optional<std::string> obstacle = on_gpu ? cuda::obstacle() : std::nullopt;
    if (obstacle) {
        training.warn(*obstacle + "; the slower 'torch' makes the rollouts");
    }
    const auto on_device = [&](const Model& model) {
        return !on_gpu    ? on_cpu(model)
               : obstacle ? torch::backend(model, device)
                          : cuda::backend(model, device);
    };
    // On a GPU, the rollouts share the trainer's weights.
    const auto policy = [&](const std::optional<Vector>& preference) {
        return !on_gpu    ? on_cpu(network_for(trainer.model(), preference.value_or(Vector{})))
               : obstacle ? torch::backend(trainer.network())
                          : cuda::backend(trainer.network());
    };
    if (on_gpu) {
        trainer.use_tensor_cores();
    }
    if (on_gpu && !obstacle) {
        trainer.use_kernel();
    }

    Schedule schedule(recipe, progress.model, progress.moments, trainer);
    const auto interval = static_cast<std::uint64_t>(settings.integer("interval"));
    const auto checkpoint = [&] {
        progress.moments = schedule.store();
        if (progress.curve.empty() || progress.curve.back()["batch"] != progress.done) {
            // The host waits only so long for a training that it has told to stop.
            if (training.should_stop()) {
                save(training, recipe, progress);
            }
            const auto [usual, large] =
                validate(source, recipe, config, backend_of(progress.model, on_device),
                         [&] { return training.should_stop(); });
            progress.curve.push_back({{"batch", progress.done}, {"hypervolume", usual}});
            training.metric("hypervolume", usual);
            if (large) {
                progress.curve.back()["hypervolume_large"] = *large;
                training.metric("hypervolume_large", *large);
            }
        }
        save(training, recipe, progress);
    };

    while (progress.done < recipe.batches() && !training.should_stop()) {
        const std::uint64_t number = progress.done;
        const bool imitating = number < recipe.imitation_batches;
        training.progress(imitating                                ? "imitating"
                          : number < recipe.first_finetune_batch() ? "reinforcing"
                                                                   : "fine-tuning",
                          static_cast<double>(number) / static_cast<double>(recipe.batches()));
        const std::optional<Vector> shared = schedule.begin(number);
        const double loss = trainer.accumulate_gradients(
            imitating ? sampler.imitation(number)
                      : sampler.reinforcement(number, policy(shared), shared),
            settings.integer("memory"));
        if (!std::isfinite(loss)) {
            throw jm::BadInput(
                fmt::format("the training diverged in batch {}; lower its rate", number + 1));
        }
        trainer.update(recipe.optimiser, recipe.rate(number),
                       number + 1 - recipe.stage_of(number).first);
        schedule.end(number);
        training.metric("loss", loss);
        if (++progress.done % interval == 0) {
            checkpoint();
        }
    }
    if (progress.done > 0) {
        checkpoint();
        if (progress.model.submodels.size() < recipe.submodels) {
            training.warn(
                fmt::format("only {} of {} submodels are trained, so there is a checkpoint to "
                            "resume from, and no model",
                            progress.model.submodels.size(), recipe.submodels));
        }
        report(training, recipe, progress);
    } else {
        training.warn("it stopped before the first batch, so there is no model");
    }
}

void export_labels(const jm::Training& training, const Source& source, std::uint64_t batches) {
    if (training.from() || training.checkpoint()) {
        throw jm::BadInput("'export' trains no model, so it takes neither --from nor --resume");
    }
    const ModelConfig config = new_config(Method::cnh, source, training.settings());
    const Recipe recipe = read_recipe(config, training.settings(), training.seed());
    const BatchSampler sampler(source, recipe, config.scalarisation);
    LabelFile file{config.problem, config.scalarisation, source.given(), {}};
    std::size_t nodes = 0;
    for (std::uint64_t set = 0; set < batches && !training.should_stop(); ++set) {
        if (nodes > most_labelled_nodes) {
            training.warn(
                fmt::format("a file of labels holds {} nodes, so it ends after {} batches",
                            most_labelled_nodes, set));
            break;
        }
        training.progress("labelling", static_cast<double>(set) / static_cast<double>(batches));
        for (Label& label : sampler.labels(set)) {
            nodes += label.task.nodes;
            file.labels.push_back(std::move(label));
        }
    }
    if (!file.labels.empty()) {
        training.save_model(write_labels(file));
        training.report(
            Json{{"domain", config.problem.domain()}, {"labels", file.labels.size()}}.dump(),
            fmt::format("{} labels for {}\n", file.labels.size(), config.problem.describe()));
    }
}

}  // namespace cnh

#include "apprentice/paper/training/training_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "neural/teachers.hpp"

namespace apprentice::paper {
namespace {

constexpr std::size_t min_samples = 100;

// An earlier model or the user decides. Otherwise distances are used if every run has them.
bool uses_distance(const jm::Training& training, const std::vector<std::size_t>& runs,
                   const std::optional<Model>& earlier) {
    const jm::Settings settings = training.settings();
    const bool given = settings.given("distance");
    const bool wanted = earlier ? earlier->uses_distance() : settings.boolean("distance");
    if (given && wanted != settings.boolean("distance")) {
        throw jm::BadInput(fmt::format(
            "the model to start from was trained with distance={}, which cannot change", wanted));
    }

    const jm::Records records(training);
    const auto lacking = std::ranges::find_if(runs, [&](std::size_t run) {
        return !jm::Brief(*records.info(run).brief).granted(JM_FEATURE_POSITION_DISTANCE);
    });
    if (!wanted || lacking == runs.end()) {
        return wanted;
    }
    const std::string lack =
        fmt::format("{} was recorded without the feature '{}'",
                    neural::describe_run(records.info(*lacking)), JM_FEATURE_POSITION_DISTANCE);
    if (given || earlier) {
        throw jm::BadInput(lack + "; train a new model with --set distance=false");
    }
    training.warn(lack + ", so the apprentice learns from costs alone");
    return false;
}

void read_samples(const jm::Training& training, const std::vector<std::size_t>& runs,
                  bool with_distance, TrainingData& training_data) {
    training_data.steps = neural::count_steps(jm::Records(training), runs);
    Sampler sampler(training_data.choices, with_distance, training.settings().integer("samples"),
                    training.seed());
    neural::read_steps(
        training, runs, [&] { sampler.begin_run(); },
        [&](const jm_steps& steps) { sampler.add(steps); });

    training_data.available_samples = sampler.samples_seen();
    training_data.samples = sampler.take();
    if (training_data.samples.size() < min_samples) {
        throw jm::BadInput(fmt::format(
            "the {} recorded steps give only {} samples, and training needs {}; a sample takes "
            "nine accepted moves of one unbroken search, so record more or longer runs",
            training_data.steps, training_data.samples.size(), min_samples));
    }
}

std::vector<neural::InputRange> ranges_of(const std::vector<Sample>& samples, bool with_distance) {
    std::vector<neural::InputRange> ranges;
    for (std::size_t i = 0; i < remembered_moves * (with_distance ? 2 : 1); ++i) {
        const auto [low, high] = std::ranges::minmax_element(
            samples, {}, [i](const Sample& sample) { return sample.inputs[i]; });
        ranges.push_back({fmt::format("{}[-{}]", i < remembered_moves ? "gain" : "distance",
                                      remembered_moves - i % remembered_moves),
                          low->inputs[i], high->inputs[i]});
    }
    return ranges;
}

}  // namespace

TrainingData read_training_data(const jm::Training& training) {
    const jm::Records records(training);
    const std::vector<std::size_t> runs = neural::choose_runs(training);
    const jm::Brief brief(*records.info(runs.front()).brief);

    TrainingData training_data;
    training_data.runs = runs.size();
    training_data.choices = choices_of(brief);
    if (const std::optional<jm::File> from = training.from()) {
        training_data.earlier = load_model(*from, brief);
        training_data.card = training_data.earlier->card;
    }
    const bool with_distance = uses_distance(training, runs, training_data.earlier);
    for (const std::size_t run : runs) {
        neural::add_to_card(records.info(run), training_data.card);
    }
    read_samples(training, runs, with_distance, training_data);

    if (!training_data.earlier) {
        training_data.card.learner = learner_name;
        training_data.card.design = design::paper;
        training_data.card.input_ranges = ranges_of(training_data.samples, with_distance);
        if (with_distance) {
            training_data.card.required_features = {JM_FEATURE_POSITION_DISTANCE};
        }
    }
    return training_data;
}

}  // namespace apprentice::paper

#include "apprentice/transfer/training/imitation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace apprentice::transfer {
namespace {

constexpr std::size_t least_samples = 30;
constexpr std::size_t most_held_out = 30'000;
constexpr double usual_picks = 2;  // Of one decision.
constexpr std::size_t batch_size = 256;
constexpr std::size_t patience = 3;
constexpr double least_fall = 0.002;

void thin(std::vector<Example>& examples, std::size_t most, jm::Random& random) {
    random.shuffle(examples);
    examples.resize(std::min(examples.size(), most));
}

// The part of the samples that each run of a subject gives, up to a factor.
std::vector<double> weights_of(const Subject& subject, const Syllabus& syllabus,
                               const jm::Records& records) {
    std::vector<const jm_run_info*> runs(subject.runs.size());
    std::ranges::transform(subject.runs, runs.begin(),
                           [&](std::size_t run) { return &records.info(run); });
    std::vector<double> weights = shares_by_merit(runs);
    for (double& weight : weights) {
        weight /= static_cast<double>(
            std::ranges::count(syllabus, subject.signature, &Subject::signature));
    }
    return weights;
}

Network random_network(jm::Random& random) {
    Network network;
    Network::each_layer(network, [&](const char* /*name*/, auto& layer) {
        const double reach = std::sqrt(1.0 * layer.bias.size() / layer.weight.size());
        for (float& weight : layer.weight) {
            weight = static_cast<float>(random.uniform(-reach, reach));
        }
        layer.bias.fill(0.1F);
    });
    return network;
}

std::uint32_t kind_of(const Vector<trait::count>& move) {
    if (move[trait::opens_with_local_search] != 0) {
        return 2;
    }
    return (move[trait::has_follower] != 0 ? 3 : 0) + (move[trait::opens_with_ruin] != 0 ? 1 : 0);
}

void evaluate(const std::vector<Example>& examples, Imitation& imitation) {
    std::vector<float> scores;
    std::vector<std::uint32_t> labels;
    for (const Example& example : examples) {
        imitation.surprise_of_uniform_picks += std::log(example.option_count) / examples.size();
        if (example.picks_a_move != 0) {
            const std::vector<double> chances = predict(imitation.network, example);
            Vector<move_kinds.size()> by_kind{};
            for (std::size_t option = 0; option < chances.size(); ++option) {
                by_kind[kind_of(example.options[option])] += static_cast<float>(chances[option]);
            }
            scores.insert(scores.end(), by_kind.begin(), by_kind.end());
            labels.push_back(kind_of(example.options[0]));
        }
    }
    if (!labels.empty()) {
        imitation.moves = neural::evaluate(scores, labels);
    }
}

}  // namespace

Lessons gather_lessons(const jm::Training& training, const Syllabus& syllabus,
                       const Readout& readout) {
    const auto samples = static_cast<std::size_t>(training.settings().integer("samples"));
    const jm::Records records(training);
    std::vector<std::vector<double>> weights;
    double all_weight = 0;
    for (const Subject& subject : syllabus) {
        weights.push_back(weights_of(subject, syllabus, records));
        all_weight += std::reduce(weights.back().begin(), weights.back().end());
    }

    jm::Random random(training.seed());
    Lessons lessons;
    for (std::size_t index = 0; index < syllabus.size(); ++index) {
        const Subject& subject = syllabus[index];
        training.progress("reading steps", static_cast<double>(index) / syllabus.size());
        for (std::size_t place = 0; place < subject.runs.size(); ++place) {
            ChainReader reader;
            records.read(subject.runs[place], [&](const jm_steps& steps) {
                if (training.should_stop()) {
                    throw jm::Halt(JM_STOP);
                }
                reader.add(steps);
            });
            replay(reader.chains(), jm::Brief(*records.info(subject.runs[place]).brief), readout,
                   static_cast<double>(samples) / usual_picks * weights[index][place] / all_weight,
                   random, subject.held_out ? lessons.held_out : lessons.training);
        }
    }
    thin(lessons.training, samples, random);
    thin(lessons.held_out, most_held_out, random);
    if (lessons.training.size() < least_samples || lessons.held_out.empty()) {
        throw jm::BadInput(
            "the teachers made too few calls that the apprentice could make; it leaves out "
            "crossovers");
    }
    return lessons;
}

Imitation imitate(Lessons lessons, const Network& start, std::size_t most_epochs,
                  std::uint64_t seed, const std::function<bool(double)>& watch) {
    jm::Random random(seed);
    TorchNetwork pupil(start == Network{} ? random_network(random) : start);
    std::vector<Example>& examples = lessons.training;
    Imitation best{pupil.network(), examples.size(), 0, pupil.surprise(lessons.held_out), 0, {}};
    for (std::size_t idle = 0;
         idle < patience && best.epochs < most_epochs && watch(best.surprise.sum());
         ++best.epochs) {
        random.shuffle(examples);
        for (std::size_t first = 0; first < examples.size(); first += batch_size) {
            pupil.learn({&examples[first], std::min(batch_size, examples.size() - first)});
        }
        const Surprise surprise = pupil.surprise(lessons.held_out);
        idle = surprise.sum() < best.surprise.sum() * (1 - least_fall) ? 0 : idle + 1;
        if (surprise.sum() < best.surprise.sum()) {
            best.network = pupil.network();
            best.surprise = surprise;
        }
    }
    evaluate(lessons.held_out, best);
    return best;
}

std::vector<double> predict(const Network& network, const Example& example) {
    Weights weights{network, {}};
    weights.readout.trust[trust::score] = 1;
    const Judgement judgement(weights, example.situation);
    std::vector<double> chances(static_cast<std::size_t>(example.option_count));
    for (std::size_t option = 0; option < chances.size(); ++option) {
        Traits traits;
        std::ranges::transform(example.options[option], traits.begin(),
                               [](float value) { return Lanes{value}; });
        chances[option] = std::exp2(static_cast<double>(judgement.scores(Role::move, traits)[0]));
    }
    const double sum = std::reduce(chances.begin(), chances.end());
    for (double& chance : chances) {
        chance /= sum;
    }
    return chances;
}

}  // namespace apprentice::transfer

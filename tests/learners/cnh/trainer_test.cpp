#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "cnh/baselines/networks.hpp"
#include "cnh/torch/trainer.hpp"
#include "cnh/training/label_file.hpp"
#include "cnh/training/labels.hpp"
#include "cnh/training/losses.hpp"
#include "cnh/training/validation.hpp"
#include "examples.hpp"

namespace cnh {
namespace {

using testing::ElementsAre;

constexpr Vector shared_preference{0.3, 0.7};

double loss_on_cpu(const Model& model, const std::vector<Sample>& samples) {
    cpu::Network network = network_of(network_for(model, shared_preference));
    double loss = 0;
    for (const Sample& sample : samples) {
        network.encode(sample.task, sample.preference);
        for (std::size_t index = 0; index < sample.sequences.size(); ++index) {
            const Sequence& sequence = sample.sequences[index];
            cpu::PartialSolution partial;
            partial.begin(sample.task, sequence.front());
            for (const std::int32_t node : std::span(sequence).subspan(1)) {
                loss -= sample.weights[index] *
                        std::log(probabilities(network, partial, sample.task.nodes)[node]);
                partial.go(node);
            }
        }
    }
    return loss;
}

// The differences are taken on the other back end, along each tensor's own gradient.
TEST(CnhTrainer, GradientsMatchFiniteDifferences) {
    for (const ModelConfig& config :
         {configs[1], configs[2],
          ModelConfig{.problem = routes, .layers = 1, .method = Method::pmoco}}) {
        const bool pmoco = config.method == Method::pmoco;
        const Model model = pmoco ? untrained(config, 1) : lively(config);
        const std::vector<Sample> samples =
            random_samples(network_for(model, shared_preference), {8, 8, 5});
        torch::Trainer trainer(model, {}, Device::cpu);
        if (pmoco) {
            trainer.set_preference(shared_preference);
        }
        EXPECT_NEAR(trainer.accumulate_gradients(samples), loss_on_cpu(model, samples), 1e-4);
        for (const auto& [name, gradient] : trainer.gradients()) {
            const std::vector<float>& slopes = gradient.values;
            const double length =
                std::sqrt(std::inner_product(slopes.begin(), slopes.end(), slopes.begin(), 0.0));
            const auto moved = [&](double step) {
                Model other = model;
                std::vector<float>& values = other.weights.at(name).values;
                for (std::size_t at = 0; at < values.size(); ++at) {
                    values[at] += static_cast<float>(step * slopes[at] / std::max(length, 1e-30));
                }
                return loss_on_cpu(other, samples);
            };
            constexpr double step = 3e-3;
            EXPECT_NEAR((moved(step) - moved(-step)) / (2 * step), length, 0.01 * length + 3e-3)
                << name;
        }
    }
}

TEST(CnhTrainer, TakesAdamsFirstTwoSteps) {
    const Model model = lively({two_tours, 1});
    const std::vector<Sample> samples = random_samples(model, {8, 8, 5});
    const std::string name = "embed.node.weight";
    torch::Trainer trainer(model, {}, Device::cpu);
    double weight = model.weights.at(name).values[0];
    double first = 0;
    double second = 0;
    for (const int count : {1, 2}) {
        trainer.accumulate_gradients(samples);
        const double slope = trainer.gradients().at(name).values[0] + 1e-6 * weight;
        first = 0.9 * first + 0.1 * slope;
        second = 0.999 * second + 0.001 * slope * slope;
        weight -= 0.01 * first / (1 - std::pow(0.9, count)) /
                  (std::sqrt(second / (1 - std::pow(0.999, count))) + 1e-8);
        trainer.update(Optimiser::adam, 0.01, count);
        EXPECT_NEAR(trainer.model().weights.at(name).values[0], weight, 1e-6);
        EXPECT_THAT(trainer.gradients().at(name).values, testing::Each(0));
    }
}

// Its step is the gradient with all large singular values brought near 1.
TEST(CnhTrainer, MuonStepsDownhillAndEvensOutTheDirections) {
    const Model model = lively({two_tours, 1});
    torch::Trainer trainer(model, {}, Device::cpu);
    trainer.accumulate_gradients(random_samples(model, {60, 60, 60, 60, 60, 60}));
    const std::string name = "encoder.0.contract.weight";
    const std::vector<float> gradient = trainer.gradients().at(name).values;
    trainer.update(Optimiser::muon, 0.01, 1);
    std::vector<float> step = trainer.model().weights.at(name).values;
    std::ranges::transform(step, model.weights.at(name).values, step.begin(),
                           [](float after, float before) {
                               return (after - before) / (0.01 * 0.2 * std::sqrt(hidden_width));
                           });
    EXPECT_LT(std::inner_product(step.begin(), step.end(), gradient.begin(), 0.0), 0);
    for (std::size_t a = 0; a < width; ++a) {
        for (std::size_t b = 0; b <= a; ++b) {
            const float* row = &step[a * hidden_width];
            EXPECT_NEAR(std::inner_product(row, row + hidden_width, &step[b * hidden_width], 0.0),
                        a == b ? 1 : 0, a == b ? 0.65 : 0.25);
        }
    }
}

TEST(CnhLosses, PairwiseWeightsAreTheSlopesOfThePublishedLoss) {
    const std::vector<Score> scores{{0, 3}, {0, 1}, {0, 3}, {0, 2}};
    const Rollouts rollouts{{Sequence(5), Sequence(9), Sequence(6), Sequence(7)}, {-2, -7, -1, -3}};
    const auto loss = [&](std::size_t moved, double step) {
        const auto per_step = [&](std::size_t index) {
            return (rollouts.log_likelihoods[index] + (index == moved ? step : 0)) /
                   static_cast<double>(rollouts.sequences[index].size() - 1);
        };
        double sum = 0;
        for (const auto& [better, worse] : {std::pair{1, 0}, {1, 2}, {1, 3}, {3, 0}, {3, 2}}) {
            sum += std::log1p(std::exp(-3.5 * (per_step(better) - per_step(worse))));
        }
        return sum / 5;
    };
    for (std::size_t index = 0; const float weight : pairwise_weights(scores, rollouts)) {
        EXPECT_NEAR(weight, (loss(index, -1e-4) - loss(index, 1e-4)) / 2e-4, 1e-6);
        ++index;
    }
}

TEST(CnhLabels, RoutesGoAnticlockwiseHoweverTheyAreListed) {
    // Two customers each to the east, the north and the south-west of the depot.
    const Task task{routes,
                    7,
                    {.5, .5, 0, .9, .4, 0, .9, .6, 0, .6, .9, 0, .4, .9, 0, .1, .3, 0, .3, .1, 0},
                    {}};
    jm::Random random(8);
    EXPECT_THAT(target_sequences(task, {2, 1, 0, 5, 6, 0, 4, 3}, 4, random),
                testing::UnorderedElementsAre(ElementsAre(1, 2, 0, 3, 4, 0, 5, 6),
                                              ElementsAre(3, 4, 0, 5, 6, 0, 1, 2),
                                              ElementsAre(5, 6, 0, 1, 2, 0, 3, 4)));
}

LabelFile some_labels() {
    LabelFile file{routes, Scalarisation::tchebycheff, {}, {}};
    for (const Sample& sample : random_samples(lively({routes, 1}), {30, 4, 30})) {
        file.labels.push_back({sample.task, {0.25, 0.5}, sample.sequences.front()});
    }
    return file;
}

TEST(CnhLabelFile, GivesBackWhatWasWritten) {
    const LabelFile written = some_labels();
    const LabelFile read = read_labels({{"l", write_labels(written)}});
    EXPECT_EQ(read.problem, routes);
    EXPECT_EQ(read.scalarisation, Scalarisation::tchebycheff);
    ASSERT_EQ(read.labels.size(), 3);
    for (std::size_t index = 0; index < 3; ++index) {
        const Label& label = written.labels[index];
        EXPECT_EQ(read.labels[index].task.features, label.task.features);
        EXPECT_THAT(read.labels[index].task.demands,
                    testing::Pointwise(testing::DoubleNear(1e-15), label.task.demands));
        EXPECT_EQ(read.labels[index].preference, label.preference);
        EXPECT_EQ(read.labels[index].solution, label.solution);
    }
}

TEST(CnhLabelFile, JoinsFilesOfOneKind) {
    LabelFile other = some_labels();
    const std::string first = write_labels(other);
    other.labels.erase(other.labels.begin());
    const LabelFile both = read_labels({{"a", first}, {"b", write_labels(other)}});
    ASSERT_EQ(both.labels.size(), 5);
    EXPECT_EQ(both.labels[3].solution, other.labels[0].solution);
    other.scalarisation = Scalarisation::weighted_sum;
    EXPECT_THAT(([&] { read_labels({{"a", first}, {"b", write_labels(other)}}); }),
                testing::ThrowsMessage<jm::BadInput>(testing::HasSubstr("b: its labels are for")));
}

TEST(CnhLabelFile, NamesTheLabelThatIsWrong) {
    const auto expect_refusal = [](void (*spoil)(Label&), const char* cause) {
        LabelFile file = some_labels();
        spoil(file.labels[2]);
        EXPECT_THAT([&] { read_labels({{"l", write_labels(file)}}); },
                    testing::ThrowsMessage<jm::BadInput>(
                        testing::HasSubstr(std::string("l: label 3: ") + cause)));
    };
    expect_refusal([](Label& label) { label.solution.pop_back(); }, "it is no solution");
    expect_refusal([](Label& label) { std::erase(label.solution, 0); }, "it is no solution");
    expect_refusal([](Label& label) { label.solution[0] = 31; },
                   "'solutions' has a number outside");
    expect_refusal([](Label& label) { label.task.features[0] = 2; },
                   "'features' has a number outside");
    expect_refusal([](Label& label) { label.task.features.pop_back(); },
                   "'features' ends too soon");
}

TEST(CnhValidation, TheDominatedShareIsThatOfCountedCells) {
    jm::Random random(9);
    std::vector<Vector> points(8);
    for (Vector& point : points) {
        std::generate_n(point.begin(), 3, [&] { return random.between(0, 11); });
    }
    int cells = 0;
    for (int cell = 0; cell < 1000; ++cell) {
        const std::array corner{cell % 10, cell / 10 % 10, cell / 100};
        cells += std::ranges::any_of(points, [&](const Vector& point) {
            return point[0] <= corner[0] && point[1] <= corner[1] && point[2] <= corner[2];
        });
    }
    EXPECT_NEAR(dominated_share(points, {10, 10, 10}, 3), cells / 1000.0, 1e-12);
}

}  // namespace
}  // namespace cnh

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <cmath>
#include <numeric>
#include <set>

#include "cnh/cpu/backend.hpp"
#include "cnh/cuda/backend.hpp"
#include "cnh/driver/checks.hpp"
#include "cnh/torch/backend.hpp"
#include "cnh/torch/trainer.hpp"
#include "examples.hpp"

namespace cnh {
namespace {

using cpu::PartialSolution;

std::array<Backend, 3> all_backends(const Model& model) {
    return {cpu::backend(model), torch::backend(model, Device::cpu),
            cuda::backend(model, Device::cpu)};
}

struct Errors {
    double worst = 0;
    double relative = 0;  // The root mean square, against that of the scores.
};

// Of the cpu back end's scores against the reference's, along sampled rollouts.
Errors errors_on(const ModelConfig& config, bool bfloat16) {
    const Model model = lively(config);
    cpu::Network network = network_of(model, bfloat16);
    const torch::Trainer reference(model, {}, Device::cpu);
    Errors errors;
    double squares = 0;
    // Only beyond 100 customers does the weighted normalisation differ.
    for (const Sample& sample : random_samples(model, {config.weighted_norm ? 130U : 55U, 2, 16})) {
        const std::vector<float> plain = reference.scores(sample);
        const float* truths = plain.data();
        network.encode(sample.task, sample.preference);
        for (const Sequence& sequence : sample.sequences) {
            PartialSolution partial;
            partial.begin(sample.task, sequence.front());
            for (const std::int32_t next : std::span(sequence).subspan(1)) {
                const auto [candidates, scores] = network.score(partial);
                for (std::size_t index = 0; index < candidates.size(); ++index) {
                    const double truth = truths[candidates[index]];
                    const double error = std::abs(scores[index] - truth);
                    errors.worst = std::isnan(error) ? jm::infinity : std::max(errors.worst, error);
                    errors.relative += error * error;
                    squares += truth * truth;
                }
                partial.go(next);
                truths += sample.task.nodes;
            }
        }
    }
    errors.relative = std::sqrt(errors.relative / squares);
    return errors;
}

class CnhInstructionSet : public testing::TestWithParam<std::int64_t> {
protected:
    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

TEST_P(CnhInstructionSet, GivesTheReferencesScores) {
    // Highway offers the Zen 4 target only on AMD, though Intel has the instructions too.
    const std::int64_t usable =
        hwy::SupportedTargets() | (__builtin_cpu_supports("amx-bf16") != 0 ? HWY_AVX3_ZEN4 : 0);
    if ((usable & GetParam()) == 0) {
        GTEST_SKIP() << "this processor lacks " << hwy::TargetName(GetParam());
    }
    // The float kernels have no Zen 4 version, and the bfloat16 ones none for AVX2.
    hwy::SetSupportedTargetsForTest(GetParam() | HWY_SSE2 |
                                    (GetParam() == HWY_AVX3_ZEN4 ? HWY_AVX3 : 0));
    for (const ModelConfig& config : configs) {
        SCOPED_TRACE(config.problem.describe());
        EXPECT_LT(errors_on(config, false).worst, 2e-4);
        EXPECT_LT(errors_on(config, true).relative, 0.03);
    }
}

INSTANTIATE_TEST_SUITE_P(Each, CnhInstructionSet,
                         testing::Values(HWY_AVX3_ZEN4, HWY_AVX3, HWY_AVX2, HWY_SSE2),
                         [](const auto& target) { return hwy::TargetName(target.param); });

void expect_agreement(decltype(driver::check_kernel) check, Device device) {
    // On one processor, the two sides round nearly alike.
    const double margin = device == Device::cpu ? 10 : 1;
    for (const ModelConfig& config : configs) {
        for (const driver::CheckResult& check_result : check(lively(config), device, {2, 33, 70})) {
            EXPECT_LE(check_result.error, check_result.tolerance / margin)
                << check_result.subject << " on " << config.problem.describe();
        }
    }
}

TEST(CnhBackends, TheKernelsCodeGivesTheReferencesScoresAndRollouts) {
    expect_agreement(driver::check_kernel, Device::cpu);
}

TEST(CnhBackends, OnAGpuTheKernelAgreesWithTheProcessor) {
    if (const auto obstacle = cuda::obstacle()) {
        GTEST_SKIP() << *obstacle;
    }
    expect_agreement(driver::check_kernel, Device::cuda);
}

TEST(CnhBackends, OnAGpuTorchAgreesWithTheProcessor) {
    if (!torch::has_gpu()) {
        GTEST_SKIP() << "LibTorch finds no GPU";
    }
    expect_agreement(driver::check_torch, Device::cuda);
}

// A GPU always takes several requests at once.
TEST(CnhBackends, GiveTheSameRolloutsInABatchAsAlone) {
    for (const ModelConfig& config : configs) {
        const Model model = lively(config);
        jm::Random random(11);
        std::vector<RolloutRequest> requests;
        for (const std::size_t size : {9, 9, 9, 9, 9, 12, 12}) {
            const Task task = random_task(config.problem, size, random);
            requests.push_back({task,
                                {random.uniform(), random.uniform(), random.uniform()},
                                draw_starts(task, 3, random),
                                {}});
            if (requests.size() > 3) {
                requests.back().enable_sampling(random);
            }
        }
        const std::unique_ptr<RolloutEngine> alone = cpu::backend(model)();
        const std::span<const Rollouts> truths = alone->build(requests);
        for (const Backend& backend : all_backends(model)) {
            const std::unique_ptr<RolloutEngine> engine = backend();
            for (std::size_t index = 0; const Rollouts& built : engine->build(requests)) {
                EXPECT_EQ(built.sequences, truths[index].sequences);
                EXPECT_THAT(
                    built.log_likelihoods,
                    testing::Pointwise(testing::FloatNear(1e-3F), truths[index++].log_likelihoods));
            }
        }
    }
}

TEST(CnhBackends, RefuseScoresThatAreNoNumbers) {
    for (const Problem& problem : {two_tours, routes}) {
        Model model = untrained({problem, 1}, 1);
        for (const char* name : {"decoder.value.weight", "decoder.combine.weight"}) {
            std::ranges::for_each(model.weights.at(name).values,
                                  [](float& value) { value *= 1e30F; });
        }
        jm::Random random(12);
        const Task task = random_task(problem, 9, random);
        const RolloutRequest request{task, {0.5, 0.5}, draw_starts(task, 9, random), {}};
        for (const Backend& backend : all_backends(model)) {
            EXPECT_THROW(backend()->build({&request, 1}), jm::BadInput);
        }
    }
}

TEST(CnhRollouts, UnderLocalAttentionGoToOneOfTheNearestOpenNodes) {
    const Model model =
        untrained({.problem = two_tours, .layers = 1, .locality = true, .candidates = 3}, 1);
    const Sample sample = random_samples(model, {30}).front();
    const auto apart = [&](std::size_t from, std::size_t to) {
        return sample.preference[0] * sample.task.distance(from, to, 0) +
               sample.preference[1] * sample.task.distance(from, to, 1);
    };
    std::set<std::ptrdiff_t> ranks;
    for (const Sequence& tour : sample.sequences) {
        for (auto node = tour.begin(); node + 1 != tour.end(); ++node) {
            ranks.insert(std::count_if(node + 1, tour.end(), [&](std::int32_t open) {
                return apart(node[0], open) < apart(node[0], node[1]);
            }));
        }
    }
    EXPECT_THAT(ranks, testing::ElementsAre(0, 1, 2));
}

TEST(CnhRollouts, ServeEveryoneOnceWithinTheCapacity) {
    const Sample sample = random_samples(lively({routes, 1}), {20}).front();
    std::vector<std::int32_t> customers(20);
    std::iota(customers.begin(), customers.end(), 1);
    std::set<std::int32_t> starts;
    for (Sequence sequence : sample.sequences) {
        starts.insert(sequence.front());
        double load = 0;
        for (const std::int32_t node : sequence) {
            EXPECT_TRUE(node != 0 || load > 0) << "an empty route";
            load = node == 0 ? 0 : load + sample.task.demands[node];
            EXPECT_LE(load, 1 + 1e-9);
        }
        std::erase(sequence, 0);
        EXPECT_THAT(sequence, testing::UnorderedElementsAreArray(customers));
    }
    EXPECT_THAT(starts, testing::ElementsAreArray(customers));
}

TEST(CnhRollouts, DrawNodesByTheirProbabilitiesOrTakeTheLikeliest) {
    jm::Random random(6);
    const Task task = random_task(two_tours, 5, random);
    const Model model = untrained({two_tours, 1}, 3);
    cpu::Network network = network_of(model);
    network.encode(task, {0.5, 0.5});
    PartialSolution partial;
    partial.begin(task, 2);
    const std::vector<double> expected = probabilities(network, partial, 5);
    EXPECT_LT(std::ranges::max(expected), 0.9);

    std::vector<RolloutRequest> requests{{task, {0.5, 0.5}, std::vector<std::size_t>(5000, 2), {}},
                                         {task, {0.5, 0.5}, {2}, {}}};
    requests[0].enable_sampling(random);
    for (const Backend& backend : all_backends(model)) {
        const std::unique_ptr<RolloutEngine> engine = backend();
        const std::span<const Rollouts> built = engine->build(requests);
        std::vector<double> drawn(5);
        for (const Sequence& sequence : built[0].sequences) {
            drawn[sequence[1]] += 1.0 / 5000;
        }
        EXPECT_THAT(drawn, testing::Pointwise(testing::DoubleNear(0.025), expected));
        EXPECT_EQ(built[1].sequences[0][1], std::ranges::max_element(expected) - expected.begin());
    }
}

TEST(CnhModel, HasAsManyWeightsAsTheAuthorsProgramUses) {
    constexpr std::size_t unused_cross_matrices = 196'608;
    for (const auto& [problem, published] :
         {std::pair{two_tours, 1'631'104}, {three_tours, 1'631'488}, {routes, 1'615'104}}) {
        std::size_t count = 0;
        for (const auto& [name, tensor] : untrained({problem}, 1).weights) {
            count += tensor.values.size();
        }
        EXPECT_EQ(count + unused_cross_matrices, published);
    }
}

TEST(CnhModel, CodesTheSizeInTens) {
    EXPECT_THAT(size_code(9), testing::Each(0));
    EXPECT_EQ(size_code(20), size_code(29));
    EXPECT_FLOAT_EQ(size_code(20)[0], std::sin(2.0F));
    EXPECT_FLOAT_EQ(size_code(700)[65], std::cos(0.7F));
}

TEST(CnhModel, KeepsItsDesignAndRefusesAMisshapenTensor) {
    for (const ModelConfig& config : configs) {
        const Model model = untrained(config, 1);
        neural::ModelFile file = to_file(model, {});
        neural::ModelFile misshapen = file;
        const Model read = take_model(file, "m");
        EXPECT_EQ(read.config, config);
        EXPECT_TRUE(read.weights == model.weights);
        misshapen.tensors.at("decoder.key.weight").shape = {64, 256};
        EXPECT_THROW(take_model(misshapen, "m"), jm::BadInput);
    }
}

TEST(CnhModel, TakesOnTheShortcutAndForesightWithNoChangeInItsScores) {
    const Model plain = lively({routes, 1});
    ModelConfig config = plain.config;
    config.shortcut = config.foresight = true;
    const Model grown = reconfigured(plain, config).value_or(Model{});
    ASSERT_EQ(grown.config, config);
    const Sample sample = random_samples(plain, {9}).front();
    EXPECT_EQ(torch::Trainer(grown, {}, Device::cpu).scores(sample),
              torch::Trainer(plain, {}, Device::cpu).scores(sample));
    EXPECT_FALSE(reconfigured(grown, plain.config));
}

TEST(CnhTask, SymmetriesAreAllDifferentAndKeepDistances) {
    jm::Random random(7);
    for (const auto& [problem, count] : {std::pair{routes, 8U}, {two_tours, 64U}}) {
        const Task task = random_task(problem, 2, random);
        const auto distance = [](const Task& of, std::size_t x) {
            return std::hypot(of.row(0)[x] - of.row(1)[x], of.row(0)[x + 1] - of.row(1)[x + 1]);
        };
        std::set<std::vector<float>> images;
        for (std::size_t symmetry = 0; symmetry < task.symmetries(); ++symmetry) {
            const Task image = task.augmented(symmetry);
            images.insert(image.features);
            for (std::size_t pair = 0; pair < problem.pairs(); ++pair) {
                EXPECT_NEAR(distance(image, 2 * pair), distance(task, 2 * pair), 1e-6);
            }
        }
        EXPECT_EQ(images.size(), count);
    }
}

}  // namespace
}  // namespace cnh

#include "examples.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "cnh/cpu/backend.hpp"

namespace cnh {

Model lively(const ModelConfig& config) {
    Model model = untrained(config, 1);
    jm::Random random(2);
    for (auto& [name, tensor] : model.weights) {
        if (name.find("condition") != std::string::npos) {
            continue;
        }
        for (float& value : tensor.values) {
            value += value == 0 ? static_cast<float>(random.uniform(-0.03, 0.03)) : 0;
            value = name.find("norm") != std::string::npos
                        ? value + static_cast<float>(random.uniform(-0.3, 0.3))
                        : value * (name.ends_with("combine.weight") ? 0.5F : 2);
        }
    }
    return model;
}

cpu::Network network_of(const Model& model, bool bfloat16) {
    return cpu::Network(std::make_shared<const cpu::Layers>(model, bfloat16));
}

std::vector<double> probabilities(cpu::Network& network, const cpu::PartialSolution& partial,
                                  std::size_t nodes) {
    const auto [candidates, scores] = network.score(partial);
    std::vector<double> shares(nodes);
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        shares[candidates[index]] = std::exp(10 * std::tanh(double{scores[index]}));
    }
    const double sum = std::reduce(shares.begin(), shares.end());
    std::ranges::for_each(shares, [&](double& share) { share /= sum; });
    return shares;
}

std::vector<Sample> random_samples(const Model& model, std::initializer_list<std::size_t> sizes) {
    jm::Random random(3);
    const std::unique_ptr<RolloutEngine> engine = cpu::backend(model)();
    std::vector<Sample> samples;
    for (const std::size_t size : sizes) {
        const Task task = random_task(model.config.problem, size, random);
        RolloutRequest request{task,
                               {random.uniform(), random.uniform(), random.uniform()},
                               draw_starts(task, 20, random),
                               {}};
        request.enable_sampling(random);
        Sample sample{task, request.preference, engine->build({&request, 1}).front().sequences, {}};
        while (sample.weights.size() < sample.sequences.size()) {
            sample.weights.push_back(static_cast<float>(random.uniform(-0.04, 0.06)));
        }
        samples.push_back(sample);
    }
    return samples;
}

}  // namespace cnh

#include "cnh/baselines/networks.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace cnh {
namespace {

// Two for each tensor of bases, in the order of their names.
std::vector<float> coefficients_for(const Model& model, const Vector& preference) {
    std::vector<float> inputs(preference.begin(),
                              preference.begin() + model.config.problem.objectives);
    for (const std::string layer : hypernetwork_layers) {
        std::vector<float> outputs = model.weights.at(layer + ".bias").values;
        const float* row = model.weights.at(layer + ".weight").values.data();
        for (float& output : outputs) {
            output = std::inner_product(inputs.begin(), inputs.end(), row, output);
            row += inputs.size();
        }
        inputs = std::move(outputs);
    }
    return inputs;
}

neural::Tensors from_hypernetwork(const Model& model, const Vector& preference) {
    const std::vector<float> coefficients = coefficients_for(model, preference);
    const float* pair = coefficients.data();
    neural::Tensors weights;
    for (const auto& [name, tensor] : model.weights) {
        if (name.starts_with(bases_prefix)) {
            neural::Tensor& matrix = weights[name.substr(bases_prefix.size())];
            matrix.shape = {tensor.shape[0] / 2, tensor.shape[1]};
            const auto middle = tensor.values.begin() + std::ssize(tensor.values) / 2;
            std::transform(tensor.values.begin(), middle, middle, std::back_inserter(matrix.values),
                           [pair](float a, float b) { return pair[0] * a + pair[1] * b; });
            pair += 2;
        } else if (!name.starts_with("hyper.")) {
            weights[name] = tensor;
        }
    }
    return weights;
}

class BaselineEngine : public RolloutEngine {
public:
    BaselineEngine(std::shared_ptr<const Model> model, MakeBackend make)
        : model_(std::move(model)), make_(std::move(make)) {}

    std::size_t batch_size(std::size_t /*nodes*/) const override { return 1; }

private:
    void build_batch(std::span<const RolloutRequest> requests, std::span<Rollouts> built) override {
        RolloutRequest request = requests.front();
        const Vector preference = std::exchange(request.preference, constant_preference);
        if (!engine_ || preference != preference_) {
            preference_ = preference;
            engine_ = make_(network_for(
                *model_, summing_to_one(preference, request.task.problem.objectives)))();
        }
        built.front() = engine_->build({&request, 1}).front();
    }

    std::shared_ptr<const Model> model_;
    MakeBackend make_;
    Vector preference_{};
    std::unique_ptr<RolloutEngine> engine_;
};

}  // namespace

Model network_for(const Model& model, const Vector& preference) {
    Model network{model.config, {}};
    network.config.method = Method::cnh;
    const auto nearest = std::ranges::min_element(model.submodels, {}, [&](const Submodel& each) {
        return evolution::squared_distance(each.preference, preference);
    });
    network.weights = model.config.method == Method::pmoco ? from_hypernetwork(model, preference)
                      : model.submodels.empty()            ? model.weights
                                                           : nearest->weights;
    return network;
}

Backend backend_of(Model model, MakeBackend make) {
    if (model.config.method == Method::cnh) {
        return make(model);
    }
    // What `make` refuses is refused now, and not in the middle of a run.
    make(network_for(model, {1}));
    return [model = std::make_shared<const Model>(std::move(model)), make = std::move(make)] {
        return std::make_unique<BaselineEngine>(model, make);
    };
}

}  // namespace cnh

#include "apprentice/paper/training/fit.hpp"

#include <algorithm>
#include <cmath>

#include "apprentice/paper/training/torch_perceptron.hpp"
#include "journeyman/base.hpp"
#include "journeyman/random.hpp"

namespace apprentice::paper {
namespace {

// Maps each input x to (x - centre) * factor.
struct AffineMap {
    std::vector<double> centre;
    std::vector<double> factor;

    AffineMap inverse() const {
        AffineMap inverted;
        for (std::size_t i = 0; i < centre.size(); ++i) {
            inverted.centre.push_back(-centre[i] * factor[i]);
            inverted.factor.push_back(1 / factor[i]);
        }
        return inverted;
    }

    void apply(Dataset& data) const {
        for (std::size_t at = 0; at < data.inputs.size(); at += data.width) {
            for (std::size_t i = 0; i < data.width; ++i) {
                data.inputs[at + i] = (data.inputs[at + i] - centre[i]) * factor[i];
            }
        }
    }

    // The given network, with this map folded into its first layer.
    neural::Perceptron before(const neural::Perceptron& network) const {
        neural::Layer hidden = network.hidden();
        for (std::size_t node = 0; node < hidden.outputs(); ++node) {
            double bias = hidden.bias[node];
            for (std::size_t i = 0; i < centre.size(); ++i) {
                float& weight = hidden.weights[node * centre.size() + i];
                weight *= factor[i];
                bias -= weight * centre[i];
            }
            hidden.bias[node] = bias;
        }
        return {hidden, network.output()};
    }
};

float median(std::vector<float>& values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

// Robust scaling by the median and the median absolute deviation. Outliers set an input's range, so
// min-max scaling alone leaves gradient descent ill-conditioned.
AffineMap conditioning(const Dataset& data) {
    constexpr std::size_t enough_rows = 20'000;
    constexpr double max_factor = 1e5;  // Beyond this, it would magnify rounding errors.
    AffineMap affine_map;
    for (std::size_t i = 0; i < data.width; ++i) {
        std::vector<float> column(std::min(data.size(), enough_rows));
        for (std::size_t row = 0; row < column.size(); ++row) {
            column[row] = data.row(row)[i];
        }
        const float centre = median(column);
        std::erase(column, centre);
        for (float& value : column) {
            value = std::abs(value - centre);
        }
        affine_map.centre.push_back(centre);
        affine_map.factor.push_back(column.empty() ? 1
                                                   : std::min(1.0 / median(column), max_factor));
    }
    return affine_map;
}

// Each output's bias starts at its class's log-odds. From one half, the first updates only suppress
// rare classes, and leave a plateau that outlasts the patience of early stopping.
neural::Perceptron random_network(const Dataset& data, std::uint64_t seed) {
    jm::Random random(seed);
    const neural::Layer hidden =
        neural::random_layer(data.width, recipe::hidden_nodes, recipe::first_weights, random);
    neural::Layer output =
        neural::random_layer(recipe::hidden_nodes, data.classes, recipe::first_weights, random);
    for (std::uint32_t label = 0; label < data.classes; ++label) {
        const double members = std::ranges::count(data.labels, label);
        output.bias[label] += std::log((members + 1) / (data.size() - members + 1));
    }
    return {hidden, output};
}

// Early stopping: detects that the held-out error has stopped falling.
class Plateau {
public:
    bool reached() const { return flat_rounds_ >= patience; }

    void observe(double error) {
        if (error < level_ * (1 - 1e-3) - 1e-5) {
            level_ = error;
            flat_rounds_ = 0;
        } else {
            ++flat_rounds_;
        }
    }

private:
    static constexpr int patience = 4;

    double level_ = jm::infinity;
    int flat_rounds_ = 0;
};

}  // namespace

Fit fit(Dataset data, const FitRequest& request) {
    const AffineMap affine_map = conditioning(data);
    affine_map.apply(data);
    TorchPerceptron learner(request.start ? affine_map.inverse().before(*request.start)
                                          : random_network(data, request.seed),
                            data);

    const std::size_t held_out = std::clamp<std::size_t>(data.size() / 10, 1, 50'000);
    const std::size_t rows = data.size() - held_out;
    const std::size_t batch = std::min(recipe::batch, rows);
    const std::size_t batches = rows / batch;
    const std::size_t max_updates = batches * request.max_epochs;
    // The error is checked once a round: an epoch, unless that is too short to tell or too long.
    const std::size_t round = std::clamp<std::size_t>(batches, 200, 2000);
    // The paper's rate is for one sample. This gives a batch's summed gradient the same noise.
    const double rate = recipe::rate / std::sqrt(batch);

    neural::Perceptron best = learner.network();
    double least_error = learner.squared_error(rows, held_out);
    std::size_t updates = 0;
    bool going_on = true;
    for (Plateau plateau; going_on && !plateau.reached() && updates < max_updates;) {
        for (const std::size_t end = std::min(updates + round, max_updates); updates < end;
             ++updates) {
            learner.learn(updates % batches * rows / batches, batch, rate, recipe::momentum);
        }
        const double error = learner.squared_error(rows, held_out);
        if (error < least_error) {
            least_error = error;
            best = learner.network();
        }
        plateau.observe(error);
        going_on = request.watch(least_error);
    }
    return {affine_map.before(best), static_cast<double>(updates) / batches, !going_on};
}

}  // namespace apprentice::paper

#include "cnh/torch/trainer.hpp"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/ops/_foreach_add.h>
#include <ATen/ops/_foreach_addcdiv.h>
#include <ATen/ops/_foreach_addcmul.h>
#include <ATen/ops/_foreach_div.h>
#include <ATen/ops/_foreach_lerp.h>
#include <ATen/ops/_foreach_mul.h>
#include <ATen/ops/_foreach_sqrt.h>
#include <ATen/ops/_foreach_zero.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/stack.h>
#include <c10/core/GradMode.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "cnh/baselines/networks.hpp"
#include "cnh/cuda/backend.hpp"
#include "cnh/torch/reference.hpp"
#include "cnh/vehicle.hpp"

namespace cnh::torch {
namespace {

// Gradients are accumulated over micro-batches, which bounds the memory and suits a processor's
// caches.
struct MicroBatch {
    std::size_t tokens;
    std::size_t scores;
};
constexpr MicroBatch on_cpu{512, 300'000};
constexpr MicroBatch in_a_gigabyte{4'000, 2'500'000};

constexpr std::array<const char*, 2> moment_prefixes{"moment.first.", "moment.second."};

std::size_t decision_count(const Sample& sample) {
    std::size_t count = 0;
    for (const Sequence& sequence : sample.sequences) {
        count += sequence.size() - 1;
    }
    return count;
}

// One for each decision. They go to the device as two tables.
struct Steps {
    std::vector<std::array<std::int16_t, 5>> places;  // Sequence, time, first, current and next.
    std::vector<std::array<double, 3>> amounts;       // Free capacity, slack and weight.
};

// Also enters when each sequence visits each node.
void add_steps(const Sample& sample, Steps& steps, std::span<std::int16_t> visits) {
    const Task& task = sample.task;
    const auto count = static_cast<std::int16_t>(sample.sequences.size());
    for (std::int16_t index = 0; index < count; ++index) {
        const Sequence& sequence = sample.sequences[index];
        Vehicle vehicle{.limit = task.problem.capacitated ? task.longest_trip() : 0};
        for (std::int16_t time = 0; time + 1 < std::ssize(sequence); ++time) {
            const std::int32_t node = sequence[time];
            visits[index * task.nodes + node] = time;
            if (task.problem.capacitated && node == 0) {
                vehicle.reload();
            } else if (task.problem.capacitated) {
                vehicle.serve(task.demands[node],
                              task.distance(time > 0 ? sequence[time - 1] : 0, node),
                              task.distance(node, 0));
            }
            steps.places.push_back({index, time, static_cast<std::int16_t>(sequence.front()),
                                    static_cast<std::int16_t>(node),
                                    static_cast<std::int16_t>(sequence[time + 1])});
            steps.amounts.push_back(
                {vehicle.free_capacity, vehicle.slack(), sample.weights[index]});
        }
    }
}

// Each column is [count, R].
template <class Number, std::size_t size>
std::vector<at::Tensor> columns_of(std::vector<std::array<Number, size>>& table, std::int64_t count,
                                   at::Device device, at::ScalarType type) {
    return at::from_blob(table.data(), {count, std::ssize(table) / count, size},
                         c10::CppTypeToScalarType<Number>::value)
        .to(device)
        .permute({2, 0, 1})
        .to(type, false, true, at::MemoryFormat::Contiguous)
        .unbind();
}

// Since each next node is known, all decisions of all sequences go through the decoder at once.
struct TeacherForcing {
    TeacherForcing(const Reference& reference, std::span<const Sample> samples, std::size_t rows) {
        const std::size_t nodes = samples.front().task.nodes;
        std::size_t cells = 0;
        for (const Sample& sample : samples) {
            cells = std::max(cells, sample.sequences.size() * nodes);
        }
        Steps steps;
        steps.places.reserve(samples.size() * rows);
        steps.amounts.reserve(samples.size() * rows);
        std::vector<std::int16_t> visits(samples.size() * cells, INT16_MAX);
        for (std::size_t index = 0; index < samples.size(); ++index) {
            add_steps(samples[index], steps, std::span(visits).subspan(index * cells, cells));
            // Short samples are padded with their last decision, at weight zero.
            const auto [free_capacity, slack, weight] = steps.amounts.back();
            steps.places.resize((index + 1) * rows, std::array(steps.places.back()));
            steps.amounts.resize((index + 1) * rows, {free_capacity, slack, 0});
        }

        const std::int64_t count = std::ssize(samples);
        const at::Device device = reference.device();
        const std::vector<at::Tensor> places = columns_of(steps.places, count, device, at::kLong);
        const std::vector<at::Tensor> amounts =
            columns_of(steps.amounts, count, device, at::kDouble);
        const at::Tensor visited =
            rows_at(to_tensor(visits, {count, -1, static_cast<std::int64_t>(nodes)}, device),
                    places[0])
                .le(places[1].to(at::kShort).unsqueeze(2));
        const Decisions decisions{places[2], places[3], amounts[0], amounts[1].to(at::kFloat),
                                  visited};
        const Batch batch(samples, device);
        const Encoding encoding = reference.encode(batch);
        mask = reference.mask(batch, encoding, decisions);
        scores = reference.scores(batch, encoding, decisions, mask);
        next = places[4];
        weights = amounts[2].to(at::kFloat);
    }

    // A decision whose next node is no candidate is left out.
    double accumulate_gradients() const {
        const at::Tensor chosen = next.unsqueeze(2);
        const at::Tensor loss = log_probabilities(scores, mask)
                                    .gather(2, chosen)
                                    .masked_fill(mask.gather(2, chosen).ne(0), 0)
                                    .flatten()
                                    .dot(weights.flatten())
                                    .neg();
        loss.backward();
        return loss.item<double>();
    }

    at::Tensor mask, scores, next, weights;
};

// Weights that are updated together, since a GPU is slow to start each operation.
struct Group {
    std::vector<at::Tensor> weights, gradients, firsts, seconds;
};

void step_adam(const Group& group, double rate, double count) {
    constexpr double first_decay = 0.9;
    constexpr double second_decay = 0.999;
    constexpr double epsilon = 1e-8;
    constexpr double weight_decay = 1e-6;
    at::_foreach_add_(group.gradients, group.weights, weight_decay);
    at::_foreach_lerp_(group.firsts, group.gradients, 1 - first_decay);
    at::_foreach_mul_(group.seconds, second_decay);
    at::_foreach_addcmul_(group.seconds, group.gradients, group.gradients, 1 - second_decay);
    const std::vector<at::Tensor> spreads =
        at::_foreach_div(group.seconds, 1 - std::pow(second_decay, count));
    at::_foreach_sqrt_(spreads);
    at::_foreach_add_(spreads, epsilon);
    at::_foreach_addcdiv_(group.weights, group.firsts, spreads,
                          -rate / (1 - std::pow(first_decay, count)));
}

// Muon (Jordan et al. 2024), for matrices of one shape: Nesterov momentum, whose singular values a
// Newton-Schulz iteration brings near 1. The step is scaled to the size of Adam's, so that both
// take one rate.
void step_muon(const Group& group, double rate) {
    constexpr double decay = 0.95;
    at::_foreach_lerp_(group.firsts, group.gradients, 1 - decay);
    at::Tensor step = at::stack(group.gradients).lerp_(at::stack(group.firsts), decay);
    const bool tall = step.size(1) > step.size(2);
    step = (tall ? step.mT() : step).div(step.norm(2, {1, 2}, true).add(1e-12));
    for (int iteration = 0; iteration < 5; ++iteration) {
        const at::Tensor square = step.bmm(step.mT());
        step = step.baddbmm(square.baddbmm(square, square, -4.7750, 2.0315), step, 3.4445);
    }
    at::_foreach_add_(group.weights, (tall ? step.mT() : step).contiguous().unbind(),
                      -0.2 * std::sqrt(step.size(2)) * rate);
}

}  // namespace

void use_threads(int threads) { at::set_num_threads(threads); }

struct Trainer::State {
    ModelConfig config;
    Reference reference;
    // What is learned. In PMOCO, the decoder's matrices are computed from some of these; all the
    // network's other weights are among them.
    std::map<std::string, at::Tensor> parameters{};
    std::map<std::string, at::Tensor> computed{};
    std::map<std::string, at::Tensor> moments{};
    bool fused = false;
};

void Trainer::use_tensor_cores() {
    at::globalContext().setAllowTF32CuBLAS(true);
    at::globalContext().setSDPUseCuDNN(false);  // It compiles a kernel for each new size.
    state_->reference.use_tensor_cores();
}

void Trainer::use_kernel() { state_->fused = true; }

Trainer::Trainer(const Model& model, const neural::Tensors& moments, Device device)
    : state_(new State{model.config, Reference(network_for({model.config, model.weights}, {1}),
                                               find_device(device))}) {
    const std::map<std::string, at::Tensor>& used = state_->reference.weights();
    for (const auto& [name, weight] : used) {
        weight.requires_grad_();
    }
    for (const auto& [name, tensor] : model.weights) {
        const at::Tensor& weight = state_->parameters[name] =
            used.contains(name)
                ? used.at(name)
                : to_tensor(tensor, state_->reference.device()).detach().requires_grad_();
        for (const char* prefix : moment_prefixes) {
            const auto stored = moments.find(prefix + name);
            if (!moments.empty() &&
                (stored == moments.end() || stored->second.shape != tensor.shape)) {
                throw jm::BadInput("the checkpoint is damaged: it lacks " + (prefix + name));
            }
            state_->moments[prefix + name] = moments.empty()
                                                 ? weight.new_zeros(weight.sizes())
                                                 : to_tensor(stored->second, weight.device());
        }
    }
}

void Trainer::load(const neural::Tensors& weights) {
    const c10::NoGradGuard no_gradients;
    for (const auto& [name, parameter] : state_->parameters) {
        parameter.copy_(to_tensor(weights.at(name), at::kCPU));
    }
}

void Trainer::set_preference(const Vector& preference) {
    const std::map<std::string, at::Tensor>& parameters = state_->parameters;
    at::Tensor coefficients =
        to_tensor(std::vector<float>(preference.begin(),
                                     preference.begin() + state_->config.problem.objectives),
                  {-1}, state_->reference.device());
    for (const std::string layer : hypernetwork_layers) {
        coefficients = at::linear(coefficients, parameters.at(layer + ".weight"),
                                  parameters.at(layer + ".bias"));
    }
    for (std::int64_t first = 0; const auto& [name, bases] : parameters) {
        if (name.starts_with(bases_prefix)) {
            state_->computed[name.substr(bases_prefix.size())] =
                coefficients.narrow(0, first, 2).matmul(bases.view({2, -1}));
            first += 2;
        }
    }
    const c10::NoGradGuard no_gradients;
    for (const auto& [name, matrix] : state_->computed) {
        state_->reference.weights().at(name).view(-1).copy_(matrix);
    }
}

double Trainer::accumulate_gradients(std::span<const Sample> samples, std::size_t gigabytes) {
    const MicroBatch most =
        state_->reference.device().is_cpu()
            ? on_cpu
            : MicroBatch{gigabytes * in_a_gigabyte.tokens, gigabytes * in_a_gigabyte.scores};
    double total = 0;
    while (!samples.empty()) {
        const std::size_t nodes = samples.front().task.nodes;
        // The kernel keeps tables by node, and the reference a row for each decision.
        const auto rows_of = [&](const Sample& sample) {
            return state_->fused ? nodes : decision_count(sample);
        };
        std::size_t rows = rows_of(samples.front());
        std::size_t count = 1;
        for (; count < samples.size() && samples[count].task.nodes == nodes &&
               (count + 1) * nodes <= most.tokens && (count + 1) * rows * nodes <= most.scores;
             ++count) {
            rows = std::max(rows, rows_of(samples[count]));
        }
        const std::span part = samples.first(count);
        total += state_->fused
                     ? cuda::accumulate_gradients(state_->reference, part)
                     : TeacherForcing(state_->reference, part, rows).accumulate_gradients();
        samples = samples.subspan(count);
    }
    // This sum has the matrices' gradients, so autograd carries them on to the hypernetwork.
    std::vector<at::Tensor> terms;
    for (const auto& [name, matrix] : std::exchange(state_->computed, {})) {
        at::Tensor& gradient = state_->reference.weights().at(name).mutable_grad();
        terms.push_back(matrix.dot(std::exchange(gradient, {}).flatten()));
    }
    if (!terms.empty()) {
        at::stack(terms).sum().backward();
    }
    return total;
}

void Trainer::update(Optimiser optimiser, double rate, std::uint64_t count) {
    const c10::NoGradGuard no_gradients;
    // Muon's groups are keyed by shape, and Adam's by the empty shape.
    std::map<std::vector<std::int64_t>, Group> groups;
    for (const auto& [name, weight] : state_->parameters) {
        const bool by_muon = optimiser == Optimiser::muon && weight.dim() == 2 &&
                             std::cmp_greater_equal(std::ranges::min(weight.sizes()), width);
        Group& group = groups[by_muon ? weight.sizes().vec() : std::vector<std::int64_t>()];
        group.weights.push_back(weight);
        group.gradients.push_back(weight.grad());
        group.firsts.push_back(state_->moments.at(moment_prefixes[0] + name));
        group.seconds.push_back(state_->moments.at(moment_prefixes[1] + name));
    }
    for (const auto& [shape, group] : groups) {
        if (shape.empty()) {
            step_adam(group, rate, static_cast<double>(count));
        } else {
            step_muon(group, rate);
        }
        at::_foreach_zero_(group.gradients);
    }
}

std::shared_ptr<const Reference> Trainer::network() const { return {state_, &state_->reference}; }

std::vector<float> Trainer::scores(const Sample& sample) const {
    const c10::NoGradGuard no_gradients;
    return to_stored(TeacherForcing(state_->reference, {&sample, 1}, decision_count(sample)).scores)
        .values;
}

void Trainer::reset_moments() {
    for (const auto& [name, moment] : state_->moments) {
        moment.zero_();
    }
}

Model Trainer::model() const {
    Model model{state_->config, {}};
    for (const auto& [name, weight] : state_->parameters) {
        model.weights[name] = to_stored(weight);
    }
    return model;
}

neural::Tensors Trainer::moments() const {
    neural::Tensors stored;
    for (const auto& [name, moment] : state_->moments) {
        stored[name] = to_stored(moment);
    }
    return stored;
}

neural::Tensors Trainer::gradients() const {
    neural::Tensors stored;
    for (const auto& [name, weight] : state_->parameters) {
        stored[name] = to_stored(weight.grad());
    }
    return stored;
}

}  // namespace cnh::torch

#include "cnh/cpu/network.hpp"

#include <array>
#include <cmath>

#include "cnh/cpu/decoder.hpp"
#include "cnh/cpu/encoder.hpp"
#include "cnh/cpu/look_ahead.hpp"

namespace cnh::cpu {
namespace {

template <class Decoder>
class CpuNetwork : public Network {
public:
    explicit CpuNetwork(std::shared_ptr<const Layers> layers) : layers_(std::move(layers)) {}

    void encode(const Task& task, const Vector& preference) override {
        const Layers& layers = *layers_;
        const std::size_t nodes = task.nodes;
        const float* embedded = encoder_.run(layers, task, preference);
        sized_.assign(embedded, embedded + nodes * width);
        if (layers.config.size_embedding) {
            add_size(task);
        }

        encoding_.nodes = nodes;
        encoding_.capacitated = task.problem.capacitated;
        encoding_.distance_bias = &encoder_.distance_bias();
        const auto project = [](const Linear& layer, const float* inputs, std::size_t rows,
                                Floats& outputs) {
            outputs.resize(rows * width);
            layer(inputs, rows, outputs.data());
        };
        constexpr float full_capacity = 1;
        project(layers.key, sized_.data(), nodes, encoding_.keys);
        project(layers.value, sized_.data(), nodes, encoding_.values);
        project(layers.pointer, sized_.data(), nodes, encoding_.pointer_keys);
        project(layers.current, embedded, nodes, encoding_.from_current);
        project(layers.context, encoding_.capacitated ? &full_capacity : embedded,
                encoding_.contexts(), encoding_.from_context);
        tabulate_pointer_bias(embedded);
        decoder_.prepare(encoding_);
        if (layers.config.foresight) {
            look_ahead_.prepare(task, layers.look_ahead, embedded);
        }
    }

    void score(std::span<const PartialSolution* const> partials, float* scores) override {
        decoder_.score(encoding_, partials, scores);
        if (layers_->config.foresight) {
            look_ahead_.add(partials, scores);
        }
    }

private:
    void add_size(const Task& task) {
        std::array<float, 2 * width> hidden{};
        std::array<float, width> embedding{};
        layers_->size_expand(size_code(task.customers()).data(), 1, hidden.data());
        layers_->size_contract(hidden.data(), 1, embedding.data());
        add_row(embedding.data(), sized_.data(), task.nodes);
    }

    void tabulate_pointer_bias(const float* embedded) {
        const std::size_t nodes = encoding_.nodes;
        const std::size_t stride = padded(nodes);
        Floats& bias = encoding_.pointer_bias;
        bias.assign(nodes * stride, 0);
        if (layers_->config.shortcut) {
            shortcuts_.resize(nodes * width);
            layers_->shortcut(embedded, nodes, shortcuts_.data());
            plain_keys_.pack(sized_.data(), width, 1, nodes, width, 1 / std::sqrt(float{width}));
            multiply({shortcuts_.data(), width}, nodes, plain_keys_, nullptr,
                     {bias.data(), stride});
        }
        for (std::size_t node = 0; node < nodes; ++node) {
            add_multiple(encoder_.distance_bias()[node], pointer_slope, stride,
                         &bias[node * stride]);
        }
    }

    std::shared_ptr<const Layers> layers_;
    Encoder encoder_;
    Floats sized_, shortcuts_;
    Packed plain_keys_;
    LookAhead look_ahead_;
    Encoding encoding_;
    Decoder decoder_;
};

}  // namespace

std::unique_ptr<Network> make_network(std::shared_ptr<const Layers> layers) {
    if (layers->bfloat16) {
        return std::make_unique<CpuNetwork<DenseDecoder>>(std::move(layers));
    }
    return std::make_unique<CpuNetwork<SparseDecoder>>(std::move(layers));
}

}  // namespace cnh::cpu

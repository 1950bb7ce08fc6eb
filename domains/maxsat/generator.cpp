#include "maxsat/generator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "hyflex/conventions.hpp"
#include "maxsat/dimacs.hpp"

namespace maxsat {
namespace {

constexpr int fewest_variables = 8;
constexpr int most_variables = 50'000;

class Writer {
public:
    Writer(int variables, jm::Random& random) : variables_(variables), random_(random) {}

    const std::vector<int>& numbers() const { return numbers_; }

    // Clauses whose variables lie within `reach` of each other. If `planted`, a hidden assignment
    // satisfies them all.
    void random_clauses(double ratio, const std::vector<int>& lengths, int reach, bool planted) {
        std::vector<int> hidden(variables_);
        std::ranges::generate(hidden, [this] { return sign(); });
        std::vector<int> offsets = hyflex::numbers_below(reach);
        std::vector<int> clause;
        for (auto left = std::lround(ratio * variables_); left > 0;) {
            const int base = random_.below(variables_);
            const int length = lengths[random_.below(lengths.size())];
            int agreeing = 0;
            clause.clear();
            for (const int offset : hyflex::draw_some(random_, offsets, length)) {
                const int variable = (base + offset) % variables_;
                clause.push_back(sign() * (variable + 1));
                agreeing += clause.back() * hidden[variable] > 0 ? 1 : 0;
            }
            // Rejecting some clauses with many true literals keeps their signs from revealing the
            // assignment.
            if (!planted || (agreeing > 0 && random_.chance(std::pow(0.62, agreeing - 1)))) {
                add(clause);
                --left;
            }
        }
    }

    // Each spin is coupled, positively or negatively, to its six neighbours on a twisted torus.
    void spin_glass() {
        const int side = static_cast<int>(std::lround(std::cbrt(variables_)));
        for (int spin = 0; spin < variables_; ++spin) {
            for (const int stride : {1, side, side * side}) {
                const int other = sign() * ((spin + stride) % variables_ + 1);
                add({spin + 1, other});
                add({-spin - 1, -other});
            }
        }
    }

    // A miter: two copies of a random circuit, and the constraint that some output differ. It is
    // unsatisfiable, and the optimum is 1.
    void circuit() {
        const int outputs = std::max(1, variables_ / 40);
        const int gates = (variables_ - outputs - std::max(2, variables_ / 20)) / 2;
        const int inputs = variables_ - outputs - 2 * gates;
        const auto wire = [&](int node, int copy) {
            return node + 1 + (node < inputs ? 0 : copy * gates);
        };
        for (int node = inputs; node < inputs + gates; ++node) {
            const int reach = std::min(node, 2 * inputs);
            const int near = random_.below(reach);
            const int far = hyflex::draw_other(random_, reach, near);
            const bool exclusive = random_.chance(0.35);
            const std::array signs{sign(), sign(), sign()};
            for (const int copy : {0, 1}) {
                gate(exclusive, signs[0] * wire(node, copy), signs[1] * wire(node - 1 - near, copy),
                     signs[2] * wire(node - 1 - far, copy));
            }
        }
        std::vector<int> differences;
        for (int output = 0; output < outputs; ++output) {
            const int node = inputs + gates - 1 - output;
            differences.push_back(variables_ - output);
            gate(true, differences.back(), wire(node, 0), wire(node, 1));
        }
        add(differences);
    }

private:
    int sign() { return random_.chance(0.5) ? 1 : -1; }

    void add(const std::vector<int>& clause) {
        numbers_.insert(numbers_.end(), clause.begin(), clause.end());
        numbers_.push_back(0);
    }

    // An exclusive or, or else an and.
    void gate(bool exclusive, int out, int a, int b) {
        if (exclusive) {
            for (const int side : {a, -a}) {
                const int other = side == a ? b : -b;
                add({-out, side, other});
                add({out, side, -other});
            }
        } else {
            add({-out, a});
            add({-out, b});
            add({out, -a, -b});
        }
    }

    int variables_;
    jm::Random& random_;
    std::vector<int> numbers_;
};

}  // namespace

std::string generate(std::uint64_t variables, std::uint64_t seed, Kind kind,
                     std::optional<double> ratio) {
    if (variables < fewest_variables || variables > most_variables) {
        throw jm::BadInput(fmt::format("maxsat generates from {} to {} variables", fewest_variables,
                                       most_variables));
    }
    jm::Random random(seed);
    if (kind == Kind::any) {
        kind = static_cast<Kind>(
            random.between(1, static_cast<int>(ratio ? Kind::mixed : Kind::circuit)));
    }
    if (ratio && kind > Kind::mixed) {
        throw jm::BadInput("ratio needs kind=random, planted or mixed");
    }
    const int size = static_cast<int>(variables);
    Writer writer(size, random);
    if (kind == Kind::random) {
        writer.random_clauses(ratio.value_or(random.uniform(4.2, 5)), {3}, size, false);
    } else if (kind == Kind::planted) {
        writer.random_clauses(ratio.value_or(5), {3}, size, true);
    } else if (kind == Kind::mixed) {
        writer.random_clauses(ratio.value_or(random.uniform(2.4, 3)),
                              {2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5},
                              std::max(fewest_variables, size / 8), false);
    } else if (kind == Kind::spin_glass) {
        writer.spin_glass();
    } else {
        writer.circuit();
    }
    return write_cnf(
        fmt::format("{}, seed {}", jm::split(kind_names)[static_cast<int>(kind)], seed), size,
        writer.numbers());
}

}  // namespace maxsat

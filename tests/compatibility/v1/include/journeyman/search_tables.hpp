// Views of a search's optional tables. Each is false where its table is absent, and is then of no
// other use. abi/solver_tables.h gives the contracts.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "journeyman/search.hpp"

namespace jm {

template <class Table>
class SearchTable {
public:
    SearchTable(const Search& search, std::string_view name)
        : table_(static_cast<const Table*>(search.table(name))), host_(search.host()) {}

    explicit operator bool() const { return table_ != nullptr; }

protected:
    const Table& table() const {
        if (table_ == nullptr) {
            throw std::logic_error("it used a feature that it was not granted");
        }
        return *table_;
    }
    void* host() const { return host_; }

private:
    const Table* table_;
    void* host_;
};

class Distance : public SearchTable<jm_search_distance> {
public:
    explicit Distance(const Search& search, std::string_view name = JM_TABLE_DISTANCE)
        : SearchTable(search, name) {}

    double operator()(Slot a, Slot b) const {
        double distance = 0;
        check(table().between(host(), a, b, &distance));
        return distance;
    }
};

class CostScale : public SearchTable<jm_search_cost_scale> {
public:
    explicit CostScale(const Search& search) : SearchTable(search, JM_TABLE_COST_SCALE) {}

    double operator()() const { return table().get(host()); }
};

class Parts : public SearchTable<jm_search_parts> {
public:
    explicit Parts(const Search& search) : SearchTable(search, JM_TABLE_PARTS) {}

    bool divide(Slot slot, std::uint32_t part, std::uint32_t count, std::uint64_t seed) const {
        std::uint32_t divided = 0;
        check(table().divide(host(), slot, part, count, seed, &divided));
        return divided != 0;
    }
    Outcome combine(Slot first, std::uint32_t count, Slot target) const {
        Outcome outcome;
        check(table().combine(host(), first, count, target, &outcome));
        return outcome;
    }
};

class Matrices : public SearchTable<jm_search_matrices> {
public:
    explicit Matrices(const Search& search) : SearchTable(search, JM_TABLE_MATRICES) {}

    std::optional<jm_matrix> operator()(std::string_view name) const {
        jm_matrix matrix{};
        if (*this && table().get(host(), text(name), &matrix) != 0) {
            return matrix;
        }
        return std::nullopt;
    }
};

class HeuristicNames : public SearchTable<jm_search_heuristic_names> {
public:
    explicit HeuristicNames(const Search& search) : SearchTable(search, JM_TABLE_HEURISTIC_NAMES) {}

    std::string_view operator()(std::uint32_t heuristic) const {
        return view(table().get(host())[heuristic]);
    }
};

class Sequences : public SearchTable<jm_search_sequences> {
public:
    explicit Sequences(const Search& search) : SearchTable(search, JM_TABLE_SEQUENCES) {}

    Span<const std::int32_t> encode(Slot slot) const {
        const std::int32_t* items = nullptr;
        std::uint64_t length = 0;
        check(table().encode(host(), slot, &items, &length));
        return {items, length};
    }
    Outcome decode(Span<const std::int32_t> items, Slot slot) const {
        Outcome outcome;
        check(table().decode(host(), items.data(), items.size(), slot, &outcome));
        return outcome;
    }
    // `offsets` has one entry more than there are sequences.
    void score(const std::int32_t* items, Span<const std::uint64_t> offsets, bool keep,
               double* objectives, double* violations) const {
        check(table().score(host(), items, offsets.data(), offsets.size() - 1, keep ? 1 : 0,
                            objectives, violations));
    }
};

class Team : public SearchTable<jm_search_team> {
public:
    explicit Team(const Search& search) : SearchTable(search, JM_TABLE_TEAM) {}

    // These two also answer for a thread that works alone.
    std::uint32_t member() const { return *this ? table().member : 0; }
    std::uint32_t count() const { return *this ? table().count : 1; }

    void exchange(Slot offered, Slot first) const {
        check(table().exchange(host(), offered, first));
    }
    std::vector<double> gather(Span<const double> numbers) const {
        std::vector<double> gathered(numbers.size() * count());
        check(table().gather(host(), numbers.data(), numbers.size(), gathered.data()));
        return gathered;
    }
    void pool_archives() const { check(table().pool_archives(host())); }
};

class Archive : public SearchTable<jm_search_archive> {
public:
    explicit Archive(const Search& search) : SearchTable(search, JM_TABLE_ARCHIVE) {}

    std::size_t count() const { return table().count(host()); }
    std::size_t list(std::uint64_t from, Span<std::uint64_t> ids,
                     double* objectives = nullptr) const {
        return table().list(host(), from, ids.size(), ids.data(), objectives);
    }
    std::optional<Outcome> load(std::uint64_t id, Slot slot) const {
        Outcome outcome;
        std::uint32_t found = 0;
        check(table().load(host(), id, slot, &found, &outcome));
        return found != 0 ? std::optional(outcome) : std::nullopt;
    }
    void answer(const double* weights, Slot slot) const {
        check(table().answer(host(), weights, slot));
    }
};

class Children : public SearchTable<jm_search_children> {
public:
    explicit Children(const Search& search) : SearchTable(search, JM_TABLE_CHILDREN) {}

    Outcome run(std::string_view solver, const jm_preference& preference, double share, Slot start,
                Slot result) const {
        const jm_child child{sizeof(jm_child), start, result, text(solver), &preference, share};
        Outcome outcome;
        check(table().run(host(), &child, &outcome));
        return outcome;
    }
};

}  // namespace jm

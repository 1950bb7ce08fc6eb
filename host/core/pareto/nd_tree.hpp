// The ND-tree of Jaszkiewicz and Lust (IEEE Transactions on Evolutionary Computation 22(5), 2018):
// each node knows the ideal and nadir point of its members, which settle most comparisons at once.
// Unlike theirs, a node has two children, parted at a median, and a lopsided subtree is rebuilt, so
// that no order of insertion makes the tree deep.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "journeyman/random.hpp"
#include "pareto/pareto_archive.hpp"

namespace journeyman {

// Points of fewer than `Width` objectives are padded with zeros. Under a cap, the member that lies
// closest to another leaves, out of the newest and a few drawn at random.
template <std::size_t Width>
class NdTree final : public ParetoArchive {
public:
    explicit NdTree(std::size_t cap) : ParetoArchive(cap) {}

    std::size_t size() const override { return root_.count; }
    bool admits(std::span<const double> point) const override;
    bool insert(std::span<const double> point, Id id, std::vector<Id>& removed) override;

private:
    using Point = std::array<double, Width>;
    struct Member {
        Point point;
        Id id;
    };
    struct Node {
        Point ideal{};
        Point nadir{};
        std::unique_ptr<std::array<Node, 2>> children;  // Null in a leaf.
        std::size_t axis = 0;
        double median = 0;
        std::size_t count = 0;
        std::vector<Member> members;  // Of a leaf.

        std::size_t side(const Point& point) const { return point[axis] >= median ? 1 : 0; }
    };

    static Point padded(std::span<const double> point);
    static bool covers(const Node& node, const Point& point);
    static void remove_covered(Node& node, const Point& point, std::vector<Id>& removed);
    static void summarise(Node& node);
    static void gather(const Node& node, std::vector<Member>& members);
    static const Member& member_at(const Node& node, std::size_t rank);
    static void nearest(const Node& node, const Point& point, const Point& scale, double& least);
    Point unit_scale() const;
    void add(Node& node, const Member& member);
    void build(Node& node, std::span<Member> members, const Point& scale);
    Point crowded(const Point& newest, std::size_t objectives);

    Node root_;
    std::array<Point, Width> champions_{};  // A best member for each objective.
    jm::Random random_{0};
};

}  // namespace journeyman

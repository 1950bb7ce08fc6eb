#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "journeyman/random.hpp"
#include "pareto/pareto_archive.hpp"

namespace journeyman {
namespace {

using Point = std::vector<double>;
using Members = std::map<ParetoArchive::Id, Point>;

bool covers(const Point& a, const Point& b) {
    for (std::size_t k = 0; k < a.size(); ++k) {
        if (a[k] > b[k]) {
            return false;
        }
    }
    return true;
}

// Whole numbers of either sign near a plane, so that many points are incomparable and many tie.
Point near_plane(jm::Random& random, std::size_t objectives, int range, int thickness) {
    Point point(objectives, random.below(thickness));
    for (std::size_t k = 1; k < objectives; ++k) {
        point[k] = random.between(-range, range);
        point[0] -= point[k];
    }
    return point;
}

void insert(ParetoArchive& archive, Members& members, const Point& point, ParetoArchive::Id id) {
    std::vector<ParetoArchive::Id> removed;
    if (archive.insert(point, id, removed)) {
        members[id] = point;
    }
    for (const auto gone : removed) {
        ASSERT_EQ(members.erase(gone), 1U);
    }
    ASSERT_EQ(archive.size(), members.size());
}

TEST(ParetoArchive, AgreesWithAPlainList) {
    for (const auto& [objectives, range] : {std::pair{1, 1}, {2, 300}, {3, 10}, {5, 2}, {8, 1}}) {
        jm::Random random(objectives);
        const auto archive = ParetoArchive::create(objectives);
        Members members;
        Members expected;
        for (ParetoArchive::Id id = 0; id < 1500; ++id) {
            Point point = near_plane(random, objectives, range, 3);
            // Now and then a point sweeps away a good part of the front.
            point[0] -= id % 700 == 699 ? range : 0;
            const bool admitted = std::ranges::none_of(
                expected, [&](const auto& member) { return covers(member.second, point); });
            ASSERT_EQ(archive->admits(point), admitted) << objectives << " objectives, id " << id;
            if (admitted) {
                std::erase_if(expected, [&](const auto& old) { return covers(point, old.second); });
                expected[id] = point;
            }
            insert(*archive, members, point, id);
        }
        EXPECT_EQ(members, expected);
    }
}

TEST(ParetoArchive, TakesAHundredThousandPointsInSortedOrder) {
    for (const std::size_t objectives : {2, 3}) {
        const auto archive = ParetoArchive::create(objectives);
        std::vector<ParetoArchive::Id> removed;
        Point point(objectives, 0);
        for (ParetoArchive::Id id = 0; id < 100'000; ++id) {
            ++point[0];
            --point[1];
            archive->insert(point, id, removed);
        }
        EXPECT_EQ(archive->size(), 100'000U);
        archive->insert(Point(objectives, -1e6), 100'000, removed);
        EXPECT_EQ(removed.size(), 100'000U);
        EXPECT_EQ(archive->size(), 1U);
    }
}

TEST(ParetoArchive, ACapKeepsTheBestOfEachObjective) {
    for (const std::size_t objectives : {2, 3, 4}) {
        for (const std::size_t cap : {1, 40}) {
            jm::Random random(cap);
            const auto archive = ParetoArchive::create(objectives, cap);
            Members members;
            Point best(objectives, 1e9);
            for (ParetoArchive::Id id = 0; id < 1000; ++id) {
                const Point point = near_plane(random, objectives, 500, 1);
                std::ranges::transform(best, point, best.begin(), std::ranges::min);
                insert(*archive, members, point, id);
            }
            EXPECT_EQ(members.size(), std::max(cap, objectives));
            for (std::size_t k = 0; k < objectives; ++k) {
                EXPECT_TRUE(std::ranges::any_of(
                    members, [&](const auto& member) { return member.second[k] == best[k]; }));
            }
        }
    }
}

TEST(ParetoArchive, ACapEvictsFromCrowds) {
    for (const std::size_t objectives : {2, 3}) {
        jm::Random random(1);
        const auto archive = ParetoArchive::create(objectives, 400);
        Members members;
        for (ParetoArchive::Id id = 0; id < 3000; ++id) {
            Point point(objectives, 0);
            point[0] = id < 200 ? static_cast<double>(id) : random.uniform(100.4, 100.6);
            point[1] = -1e6 * point[0];
            insert(*archive, members, point, id);
        }
        EXPECT_EQ(std::distance(members.begin(), members.lower_bound(200)), 200);
    }
}

}  // namespace
}  // namespace journeyman

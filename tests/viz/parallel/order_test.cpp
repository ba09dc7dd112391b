#include "viz/parallel/order.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <random>

namespace terascope::viz {
namespace {

Relations random_relations(std::size_t count, std::mt19937& random) {
    Relations relations(count, std::vector<double>(count));
    for (std::size_t x = 0; x < count; ++x) {
        for (std::size_t y = 0; y < x; ++y) {
            relations[x][y] = relations[y][x] = std::uniform_real_distribution(-1.0, 1.0)(random);
        }
    }
    return relations;
}

std::vector<std::size_t> as_listed(std::size_t count) {
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    return order;
}

double strength_of(const Relations& relations, const std::vector<std::size_t>& order) {
    double total = 0;
    for (std::size_t place = 1; place < order.size(); ++place) {
        total += std::abs(relations[order[place - 1]][order[place]]);
    }
    return total;
}

TEST(AxisOrder, EqualsExhaustiveSearch) {
    std::mt19937 random(1);
    for (std::size_t trial = 0; trial < 45; ++trial) {
        const Relations relations = random_relations(trial % 9, random);
        std::vector<std::size_t> order = as_listed(relations.size());
        double best = 0;
        do {
            best = std::max(best, strength_of(relations, order));
        } while (std::next_permutation(order.begin(), order.end()));
        EXPECT_THAT(best_order(relations), testing::UnorderedElementsAreArray(order));
        EXPECT_NEAR(strength_of(relations, best_order(relations)), best, 1e-6);
    }
}

TEST(AxisOrder, TheHeuristicComesCloseToTheBest) {
    std::mt19937 random(2);
    for (int trial = 0; trial < 5; ++trial) {
        Relations relations = random_relations(most_axes_ordered_exactly, random);
        const double best = strength_of(relations, best_order(relations));
        // An unrelated column calls for the heuristic, and cannot raise the best sum.
        for (std::vector<double>& row : relations) {
            row.push_back(0);
        }
        relations.emplace_back(relations.size() + 1);
        const std::vector<std::size_t> order = best_order(relations);
        EXPECT_THAT(order, testing::UnorderedElementsAreArray(as_listed(relations.size())));
        EXPECT_THAT(strength_of(relations, order),
                    testing::AllOf(testing::Ge(0.98 * best), testing::Le(best + 1e-6)));
    }
}

TEST(AxisOrder, FindsAShuffledChain) {
    std::mt19937 random(3);
    for (const std::size_t count : {16, 60}) {
        std::vector<std::size_t> chain = as_listed(count);
        std::shuffle(chain.begin(), chain.end(), random);
        Relations relations(count, std::vector<double>(count));
        for (std::size_t x = 0; x < count; ++x) {
            for (std::size_t y = 0; y < count; ++y) {
                relations[chain[x]][chain[y]] = std::pow(-0.9, std::max(x, y) - std::min(x, y));
            }
        }
        EXPECT_NEAR(strength_of(relations, best_order(relations)), strength_of(relations, chain), 1e-9);
    }
}

TEST(AxisOrder, FlipsUntangleEveryPairAndAreFew) {
    std::mt19937 random(4);
    for (int trial = 0; trial < 50; ++trial) {
        const Relations relations = random_relations(7, random);
        std::vector<bool> forced(7);
        forced[3] = trial % 2 == 0;
        const std::vector<bool> flips = untangling_flips(relations, as_listed(7), forced);
        for (std::size_t place = 1; place < 7; ++place) {
            EXPECT_GT(relations[place - 1][place] * (flips[place - 1] == flips[place] ? 1 : -1), -0.1);
        }
        EXPECT_TRUE(forced[3] ? flips[3] : std::count(flips.begin(), flips.end(), true) <= 3);
    }
}

TEST(AxisOrder, MeasuresTablesOfCounts) {
    const auto table = [](std::vector<double> counts) {
        return mining::Grid{.axes = {{"a", 2}, {"b", 2}}, .binned = 100, .counts = std::move(counts)};
    };
    EXPECT_DOUBLE_EQ(association(table({0, 30, 70, 0})), 1);
    EXPECT_DOUBLE_EQ(association(table({10, 10, 40, 40})), 0);
    EXPECT_DOUBLE_EQ(association(table({50, 50, 0, 0})), 0);
    EXPECT_NEAR(association(table({40, 10, 10, 40})), std::sqrt((0.36 - 1.0 / 99) / (1 - 1.0 / 99)), 1e-12);
    EXPECT_NEAR(trend(table({10, 40, 40, 10})), -0.6, 1e-12);
}

}  // namespace
}  // namespace terascope::viz

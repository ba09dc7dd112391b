#include <gmock/gmock.h>

#include <random>

#include "mining/executor/block_dealer.hpp"
#include "mining/query/query.hpp"
#include "transport/support/error.hpp"

namespace terascope::mining {
namespace {

TEST(BlockDealer, DealsEveryBlockOnceHoweverUnevenTheRanks) {
    std::mt19937 random(3);
    for (const std::size_t count : {0, 1, 7, 1000}) {
        const auto blocks = shuffled_blocks(count);
        BlockDealer dealer(blocks, 5);
        std::vector<int> dealt(count);
        for (bool more = true; more;) {
            const auto deal = dealer.deal(static_cast<int>(random() % 3), 2);  // Two ranks never ask.
            for (const std::uint32_t block : deal) {
                ++dealt.at(block);
            }
            more = !deal.empty();
        }
        EXPECT_THAT(dealt, testing::Each(1));
    }
}

TEST(BlockDealer, ARankGetsItsOwnBlocksFirst) {
    const auto blocks = shuffled_blocks(100);
    EXPECT_FALSE(std::ranges::is_sorted(blocks));
    BlockDealer dealer(blocks, 4);
    EXPECT_THAT(dealer.deal(3, 8),
                testing::AllOf(testing::SizeIs(8),
                               testing::Each(testing::Truly([](auto block) { return block % 4 == 3; }))));
}

TEST(Ddml, AnyTextComesBackAsItWas) {
    const std::string text = " <a b=\"c\">&amp; '\t\r\n\x01 é\xff ";
    const Query query{
        text,
        {{{text, "b"}, text, {{text, ""}, "\t", ",", text, "dmy", text, {text}}}, {{text, text}}, text, text},
        {text, ""},
        {{text, text}}};
    EXPECT_TRUE(query_from_ddml(to_ddml(query)) == query);
}

TEST(Ddml, RefusesOtherDocuments) {
    for (const char* text : {"", "<DDML", R"(<DDML version="2"><Query/></DDML>)", R"(<DDML version="1"/>)"}) {
        EXPECT_THROW(std::ignore = query_from_ddml(text), transport::Error) << text;
    }
}

}  // namespace
}  // namespace terascope::mining

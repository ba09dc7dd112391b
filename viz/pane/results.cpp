#include "mining/algorithms/describe.hpp"
#include "mining/algorithms/profile.hpp"
#include "mining/algorithms/ranking.hpp"
#include "mining/algorithms/teramap.hpp"
#include "mining/grid/grid.hpp"
#include "mining/snap/points.hpp"
#include "mining/snap/rows.hpp"
#include "mining/snap/snap.hpp"
#include "transport/support/encoding.hpp"
#include "viz/pane/client.hpp"

namespace terascope::viz {

template <typename Result>
std::shared_ptr<const void> decode_result(std::string bytes) {
    return std::make_shared<const Result>(transport::decode<Result>(std::move(bytes)));
}

template std::shared_ptr<const void> decode_result<mining::Description>(std::string);
template std::shared_ptr<const void> decode_result<mining::Grids>(std::string);
template std::shared_ptr<const void> decode_result<mining::Points>(std::string);
template std::shared_ptr<const void> decode_result<mining::Ranking>(std::string);
template std::shared_ptr<const void> decode_result<mining::RowPage>(std::string);
template std::shared_ptr<const void> decode_result<mining::Snap>(std::string);
template std::shared_ptr<const void> decode_result<mining::TeraMap>(std::string);
template std::shared_ptr<const void> decode_result<std::vector<mining::Profile>>(std::string);

}  // namespace terascope::viz

#include "mining/executor/executor.hpp"

#include "transport/support/error.hpp"

namespace terascope::mining {

Executor::Executor(netram::Mesh& mesh, const Registry& registry, const Resources& resources)
    : mesh_(mesh),
      registry_(registry),
      resources_(resources),
      sources_(resources),
      workers_(resources.threads, sources_, registry,
               {.ask_for_blocks =
                    [this](PassId id) {
                        send(0, Order{Order::Kind::ask, id});
                    },
                .report = [this](Report report) { send(0, std::move(report)); }}) {}

void Executor::serve() {
    mesh_.run([this](int sender, std::string bytes) {
        receive(sender, transport::decode<Message>(std::move(bytes)));
    });
}

void Executor::send(int rank, Message message) {
    if (rank == mesh_.rank()) {
        mesh_.post(
            [this, rank, message = std::move(message)]() mutable { receive(rank, std::move(message)); });
        return;
    }
    if (auto* report = std::get_if<Report>(&message); report != nullptr && report->summary) {
        report->encoded = report->summary->encode();
    }
    mesh_.send(rank, transport::encode(message));
}

void Executor::broadcast(const Order& order) {
    for (int rank = mesh_.size() - 1; rank >= 0; --rank) {
        send(rank, order);
    }
}

void Executor::receive(int sender, Message message) {
    if (auto* order = std::get_if<Order>(&message)) {
        obey(sender, std::move(*order));
        return;
    }
    auto& report = std::get<Report>(message);
    const std::scoped_lock lock(mutex_);
    if (const auto found = gatherings_.find(report.pass); found != gatherings_.end()) {
        found->second.reports.push_back(std::move(report));
        reported_.notify_all();
    }
}

void Executor::obey(int sender, Order order) {
    switch (order.kind) {
        case Order::Kind::start:
            return workers_.start(order.id, std::move(order.pass), order.blocks);
        case Order::Kind::deal:
            return workers_.add_blocks(order.id, order.blocks);
        case Order::Kind::end:
            return workers_.end(order.id);
        case Order::Kind::forget:
            return sources_.forget_ranges();
        case Order::Kind::shut_down:
            return mesh_.stop();
        case Order::Kind::ask:
            break;
    }
    const std::scoped_lock lock(mutex_);
    if (const auto found = gatherings_.find(order.id); found != gatherings_.end()) {
        send(sender,
             Order{Order::Kind::deal, order.id, {}, found->second.dealer.deal(sender, resources_.threads)});
    }
}

void Executor::run(const Pass& pass, std::span<const std::uint32_t> blocks, const std::stop_token& stop,
                   const std::function<void(Report)>& on_report) {
    std::unique_lock lock(mutex_);
    const PassId id = ++last_pass_;
    Gathering& gathering =
        gatherings_.emplace(id, Gathering{BlockDealer(blocks, mesh_.size()), {}}).first->second;
    for (int rank = 0; rank < mesh_.size(); ++rank) {
        send(rank, Order{Order::Kind::start, id, pass, gathering.dealer.deal(rank, resources_.threads)});
    }
    const auto end_pass = [&] {
        if (!lock) {
            lock.lock();
        }
        gatherings_.erase(id);
        broadcast({Order::Kind::end, id});
    };
    try {
        for (std::uint64_t gathered = 0; gathered < blocks.size();) {
            reported_.wait(lock, stop, [&] { return !gathering.reports.empty(); });
            transport::throw_if_stopped(stop);
            Report report = std::move(gathering.reports.front());
            gathering.reports.pop_front();
            if (!report.error.empty()) {
                throw transport::Error(report.error);
            }
            gathered += report.blocks;
            lock.unlock();
            on_report(std::move(report));
            lock.lock();
        }
    } catch (...) {
        end_pass();
        throw;
    }
    end_pass();
}

void Executor::forget_ranges() {
    broadcast({Order::Kind::forget});
}

void Executor::shut_down() {
    broadcast({Order::Kind::shut_down});
}

}  // namespace terascope::mining

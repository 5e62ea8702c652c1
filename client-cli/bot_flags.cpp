#include "client-cli/bot/bot.hpp"
#include "client-cli/subcommands.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "protocol/table_id.hpp"

namespace dicehall::client {
namespace {

void check_bot_plan(const BotPlan& plan) {
  if (split(plan.command, " ").empty())
    throw BadInput("--program is needed: a command, such as \"python3 my_bot.py\"");
  if (plan.times.answer.count() == 0) throw BadInput("--answer-seconds must be more than 0");
  if (!plan.queues() && !plan.house.empty())
    throw BadInput("--house is for the queue, which --wait and --tournament keep the bot out of");
}

}  // namespace

void declare_bot(CLI::App& bot, Account& account) {
  constexpr std::int64_t max_house_seconds = 3600;
  const auto plan = std::make_shared<BotPlan>();
  bot.add_option("--program", plan->command, "Reads a position a line, and answers with a move")
      ->type_name("COMMAND");
  add_time<std::chrono::seconds>(bot, "--answer-seconds", plan->times.answer,
                                 "Time for each answer");
  add_time<std::chrono::seconds>(bot, "--start-seconds", plan->times.start,
                                 "More time for the first; 0 is no limit");
  bot.add_option("--game", plan->game,
                 "Play only this game [queue for slop, and accept invitations to any]")
      ->type_name("GAME");
  bot.add_option("--house", plan->house,
                 "Play this, unrated, if nobody comes; `none` waits on [the game's first bot]")
      ->type_name("STRATEGY");
  add_number(bot, "--house-seconds", plan->house_seconds, "How long to wait for somebody", 0,
             max_house_seconds);
  bot.add_flag("--wait", plan->only_waits, "Stay out of the queue, and only accept invitations");
  add_parsed(bot, "--tournament", "Enter a tournament, and stay out of the queue",
             [plan, &account](const std::string& code) {
               const auto table = TableId::parse(account.follow(code));
               if (!table) throw BadInput("is not a sign-up code, such as K7QM-2XWD");
               plan->tournament = table->to_string();
             })
      ->type_name("CODE");
  add_number(bot, "--games", plan->games, "Stop after so many games", 1, 1'000'000'000);
  bot.footer(
      "Examples:\n"
      "  dicehall bot --game slop --program \"python3 my_bot.py\"\n"
      "  dicehall --server wss://dice.example.org --name Snakebite bot --program ./snakebite");
  set_action(bot, [plan, &account] {
    check_bot_plan(*plan);
    Account own = account;
    own.is_bot = true;
    if (!own.is_named) own.name += "-bot";
    return run_bot(own, *plan);
  });
}

}  // namespace dicehall::client

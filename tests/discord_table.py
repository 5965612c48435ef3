"""A table whose bot is the real discord.py, on simcord's Discord."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps

import discord
import simcord

from headlong.bot.client import Bot
from headlong.engine.codec import digest
from headlong.pages import jobs


def in_a_loop(test):
    @wraps(test)
    def run(*arguments, **more):
        asyncio.run(test(*arguments, **more))

    return run


def new_bot(table):
    async def on_the_store(work):
        return work()

    async def announce():
        pass

    async def work(job):
        return jobs.run(job)

    bot = Bot(table, "a.secret.token")
    bot.join(on_the_store, announce, work)
    return bot


class Channel:
    def __init__(self, env, table, bot):
        self.env, self.table, self.bot = env, table, bot
        self.guild = env.create_guild()
        self.handle = self.guild.create_text_channel("dungeon")

    def member(self, name):
        return self.guild.add_member(self.env.create_user(name))

    async def player(self, character):
        member = self.member(character.lower())
        asked = await member.click(self.handle.history()[0], label="Pick a character")
        await member.select(asked.followups[0], [digest(character)])
        return member

    async def texts(self):
        """Of each round's message, once the bot has caught up."""
        await self.bot.catch_up()
        return [each.content for each in self.posts[1:]]

    @property
    def posts(self):
        return [each for each in self.handle.history() if not each.flags.ephemeral]

    @property
    def last(self):
        return self.posts[-1]

    @property
    def buttons(self):
        return [each.label for row in self.last.components for each in row.children]

    async def restart(self):
        self.bot = new_bot(self.table)
        await self.env.restart_bot(self.bot.new_client())

    def writes(self):
        return [each for each in self.env.http_requests if each.path.startswith("/channels")]


@asynccontextmanager
async def channel_of(table, picked=True):
    bot = new_bot(table)
    async with simcord.run(bot.new_client()) as env:
        channel = Channel(env, table, bot)
        await env.settle()
        if picked:
            bot.pick(channel.handle.id)
            await bot.catch_up()
        yield channel


def hidden_from(guild):
    return {guild.default_role: discord.PermissionOverwrite(send_messages=False)}

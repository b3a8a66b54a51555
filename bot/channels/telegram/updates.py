"""Telegram's updates as messages to the assistant."""

from telegram import Bot, CallbackQuery, Chat, Message, Update

from howcome.bot.channels.delivery.platform import Accept
from howcome.bot.channels.delivery.retries import Errands
from howcome.bot.channels.telegram.api import calling_telegram
from howcome.bot.channels.telegram.chat import Address
from howcome.bot.channels.telegram.commands import said_to
from howcome.bot.channels.telegram.keyboards import Choice, pressed, with_choice_made
from howcome.service.messages import NOT_TEXT, Incoming, person_key
from howcome.service.phrases import say

CHANNEL = "telegram"
KINDS = (Update.MESSAGE, Update.CALLBACK_QUERY)


class Updates:
    def __init__(self, bot: Bot, accept: Accept, errands: Errands) -> None:
        self._bot = bot
        self._accept = accept
        self._errands = errands

    async def take(self, update: Update) -> None:
        """Returns once the update is stored, if it is for the bot."""
        update_id = f"{self._bot.id}:{update.update_id}"  # each bot has its own count
        if update.message:
            await self._on_message(update.message, update_id)
        elif update.callback_query:
            await self._on_press(update.callback_query, update_id)

    async def _on_message(self, message: Message, update_id: str) -> None:
        user, text = message.from_user, message.text or message.caption or ""
        if not user or user.is_bot or message.sender_chat:
            return  # those who write in a group's or channel's name all share one user
        has_attachment = bool(message.effective_attachment)
        if not (text or has_attachment):
            return  # a notice, such as of a new member
        words = said_to(self._bot.username, text, is_addressed=self._is_addressed(message))
        if words is None:
            return
        incoming = Incoming(
            person_key(CHANNEL, str(user.id)),
            f"album:{message.media_group_id}" if message.media_group_id else update_id,
            words or say("as_if_greeting"),
            event=NOT_TEXT if has_attachment and not words else None,
        )
        await self._accept(incoming, _address(user.id, message, quoted=message))

    async def _on_press(self, query: CallbackQuery, update_id: str) -> None:
        choice, message = pressed(query), query.message
        if choice is None or not isinstance(message, Message):
            self._errands.start(self._answer(query, say("old_button")))
        elif choice.owner != query.from_user.id:
            self._errands.start(self._answer(query, say("not_your_button")))
        else:
            person = person_key(CHANNEL, str(choice.owner))
            address = _address(choice.owner, message, quoted=message.reply_to_message)
            await self._accept(Incoming(person, update_id, choice.title, choice.number), address)
            self._errands.start(self._answer(query))
            self._errands.start(self._mark(message, choice))

    def _is_addressed(self, message: Message) -> bool:
        author = message.reply_to_message and message.reply_to_message.from_user
        return message.chat.type == Chat.PRIVATE or bool(author and author.id == self._bot.id)

    async def _answer(self, query: CallbackQuery, notice: str | None = None) -> None:
        with calling_telegram():
            await self._bot.answer_callback_query(query.id, notice)

    async def _mark(self, message: Message, choice: Choice) -> None:
        with calling_telegram():
            await self._bot.edit_message_reply_markup(
                message.chat_id, message.id, reply_markup=with_choice_made(choice)
            )


def _address(user: int, message: Message, quoted: Message | None) -> str:
    topic = message.message_thread_id if message.is_topic_message else None
    is_group = message.chat.type != Chat.PRIVATE
    return str(Address(user, message.chat_id, topic, quoted.id if quoted and is_group else None))

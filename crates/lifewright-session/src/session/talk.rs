//! Messages and questions.

use std::time::Duration;

use super::Session;
use crate::{Level, Message, Question};

const NEWS_TIME: Duration = Duration::from_secs(5);

/// What an answer leads to.
type Sequel = Box<dyn FnOnce(&mut Session, bool)>;

#[derive(Default)]
pub(super) struct Talk {
    message: Option<Message>,
    /// When the message was first there at a tick.
    shown_at: Option<Duration>,
    question: Option<(Question, Sequel)>,
}

impl Talk {
    pub(super) fn dismiss(&mut self) {
        (self.message, self.shown_at) = (None, None);
    }

    pub(super) fn withdraw_question(&mut self) {
        self.question = None;
    }

    /// Dismisses a message that has had time to be read, since what it was about is gone.
    pub(super) fn move_on(&mut self, now: Duration) {
        if self.shown_at.is_some_and(|shown_at| now > shown_at) {
            self.dismiss();
        }
    }

    pub(super) fn tick(&mut self, now: Duration) -> Option<Duration> {
        let level = self.message.as_ref()?.level;
        let left = (*self.shown_at.get_or_insert(now) + NEWS_TIME).saturating_sub(now);
        if level == Level::Info && left.is_zero() {
            self.dismiss();
        }
        Some(left).filter(|left| level == Level::Info && !left.is_zero())
    }
}

impl Session {
    pub fn message(&self) -> Option<&Message> {
        self.talk.message.as_ref()
    }

    pub fn question(&self) -> Option<&Question> {
        self.talk.question.as_ref().map(|(question, _)| question)
    }

    /// Shows a message in place of the last. A problem that has not been shown yet is kept, with the new text after it.
    pub fn notify(&mut self, level: Level, text: impl Into<String>) {
        let (mut level, mut text) = (level, text.into());
        if let Some(unseen) =
            self.talk.message.take().filter(|old| old.level > Level::Info && self.talk.shown_at.is_none())
        {
            level = level.max(unseen.level);
            text = if unseen.text.contains(&text) { unseen.text } else { format!("{} {text}", unseen.text) };
        }
        (self.talk.message, self.talk.shown_at) = (Some(Message { level, text }), None);
    }

    /// Asks, and does `action` on a yes.
    pub(super) fn confirm(&mut self, text: String, yes: &'static str, action: impl FnOnce(&mut Self) + 'static) {
        self.ask(text, yes, |session, yes| {
            if yes {
                action(session);
            }
        });
    }

    pub(super) fn ask(&mut self, text: String, yes: &'static str, sequel: impl FnOnce(&mut Self, bool) + 'static) {
        self.talk.question = Some((Question { text, yes }, Box::new(sequel)));
    }

    pub(super) fn answer(&mut self, yes: bool) {
        if let Some((_, sequel)) = self.talk.question.take() {
            sequel(self, yes);
        }
    }
}

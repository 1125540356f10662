//! Variables, structs, blocks and functions.

use super::state::{MAX_DEPTH, Overloads, Parser};
use super::stream::Places;
use super::words::{is_keyword, is_plain_name, is_qualifier, storage_of};
use crate::glsl::lexer::is_name;
use crate::glsl::model::{Access, Declaration, DeclarationId, Kind, Storage};

impl Parser<'_> {
    /// Reads the declaration at `start` if there is one, and gives the place after it.
    pub fn declaration(&mut self, start: usize, end: usize) -> Option<usize> {
        let common = Declaration {
            parent: self.within,
            is_global: self.is_at_top(),
            ..Declaration::default()
        };
        self.declaration_like(common, start..end)
    }

    fn declaration_like(&mut self, mut common: Declaration, places: Places) -> Option<usize> {
        let first = self.parsed.declarations.len();
        let mut at = self.qualifiers(places.start, &mut common);
        let is_qualified = at > places.start;
        let (word, next) = (self.stream.word(at), self.stream.word(at + 1));
        let is_block = is_qualified && is_plain_name(word) && next == "{";
        if is_block || word == "struct" {
            at = self.aggregate(at, &mut common);
        } else if self.is_type_then_name(at) {
            at = self.type_name(at, &mut common);
        } else {
            return is_qualified.then_some(at);
        }
        if is_plain_name(self.stream.word(at)) && self.stream.word(at + 1) == "(" {
            return Some(self.function(common, places.start, at));
        }
        let block = common.shape.filter(|_| is_block);
        let first_variable = self.parsed.declarations.len();
        while is_plain_name(self.stream.word(at)) {
            at = self.declarator(&common, at..places.end);
            if self.stream.word(at) != "," {
                break;
            }
            at += 1;
        }
        at = self.after_any(at..places.end, ";");
        let statement = self.stream.tokens(places.start..at);
        for declaration in &mut self.parsed.declarations[first..] {
            if declaration.statement.is_empty() {
                declaration.statement = statement.clone();
            }
        }
        if let Some(block) = block {
            self.name_members(block, self.parsed.declarations.get(first_variable).map(|of| of.id));
        }
        Some(at)
    }

    /// A third name in a row shows that the first is a macro, or ends a statement with no `;`.
    fn is_type_then_name(&self, at: usize) -> bool {
        let name = self.stream.after_indices(at + 1);
        is_plain_name(self.stream.word(at))
            && is_plain_name(self.stream.word(name))
            && !self.is_before_a_type(at)
    }

    fn is_before_a_type(&self, at: usize) -> bool {
        let [word, next, third] = [0, 1, 2].map(|step| self.stream.word(at + step));
        let is_newer_qualifier = matches!(word, "buffer" | "shared" | "sample" | "precise");
        let is_pair = is_name(next) && (is_name(third) || (is_newer_qualifier && third == "{"));
        let ends_statement = is_keyword(third) || (is_qualifier(third) && !is_qualifier(next));
        is_plain_name(word) && is_pair && !ends_statement && !is_keyword(next)
    }

    /// Reads qualifiers into `common`, and gives the place after them.
    fn qualifiers(&mut self, start: usize, common: &mut Declaration) -> usize {
        let mut at = start;
        loop {
            let word = self.stream.word(at);
            // Newer qualifiers are plain names in GLSL 330, so only their place shows what they are.
            let is_newer = self.is_before_a_type(at)
                && (at > start || word.bytes().all(|letter| letter.is_ascii_lowercase()))
                && self.resolve(word, self.stream.token(at)).is_none_or(|_| at > start);
            if word == "layout" && self.stream.word(at + 1) == "(" {
                self.layout(at + 1, common);
                at = self.stream.after(at + 1);
            } else if is_qualifier(word) || is_newer {
                common.storage = storage_of(word).unwrap_or(common.storage);
                at += 1;
            } else {
                common.qualifiers = self.stream.tokens(start..at);
                return at;
            }
        }
    }

    fn layout(&mut self, opener: usize, common: &mut Declaration) {
        for part in self.stream.parts(self.stream.inside(opener)) {
            let value = part.start + 2..part.end;
            self.scan(value.clone(), None);
            let number = self.constant(self.stream.tokens(value)).map(i32::unsigned_abs);
            match self.stream.word(part.start) {
                "location" => common.location = number,
                "offset" => common.offset = number,
                _ => {}
            }
        }
    }

    fn type_name(&mut self, at: usize, common: &mut Declaration) -> usize {
        common.ty = self.stream.word(at).into();
        if let Some(named) = self.resolve(&common.ty, self.stream.token(at)) {
            self.scan(at..at + 1, None);
            common.shape = Some(named).filter(|&named| self.declared(named).kind == Kind::Struct);
        }
        self.lengths(at + 1, common)
    }

    fn lengths(&mut self, mut at: usize, declaration: &mut Declaration) -> usize {
        while self.stream.word(at) == "[" {
            let inside = self.stream.inside(at);
            let side =
                self.constant(self.stream.tokens(inside.clone())).map_or(0, i32::unsigned_abs);
            declaration.length = Some(side.saturating_mul(declaration.length.unwrap_or(1)));
            declaration.dimensions += 1;
            self.scan(inside, None);
            at = self.stream.after(at);
        }
        at
    }

    /// Reads one name with its length and value, and gives the place after them.
    fn declarator(&mut self, common: &Declaration, places: Places) -> usize {
        let (name, token) = (self.stream.word(places.start), self.stream.token(places.start));
        let mut declaration = Declaration { name: name.into(), token, ..common.clone() };
        let mut at = self.lengths(places.start + 1, &mut declaration);
        let id = self.add(declaration);
        if self.stream.word(at) == "=" {
            at = self.value(id, at + 1..places.end);
        }
        self.declared_mut(id).declarator = self.stream.tokens(places.start..at);
        if let Some(parent) = common.parent.filter(|_| common.kind != Kind::Variable) {
            self.declared_mut(parent).children.push(id);
        }
        match common.parent.filter(|_| common.kind == Kind::Member) {
            Some(parent) => drop(self.members.insert((parent, name), id)),
            None => self.bring_into_scope(id),
        }
        at
    }

    fn value(&mut self, id: DeclarationId, places: Places) -> usize {
        let end = match self.stream.word(places.start) {
            "{" => self.stream.after(places.start),
            _ => self.expression_end(places.clone(), ","),
        };
        let outer = self.within;
        self.within = outer.or(Some(id));
        self.scan(places.start..end, Some(id));
        self.within = outer;
        let tokens = self.stream.tokens(places.start..end);
        let Declaration { storage, ty, .. } = self.declared(id);
        if *storage == Storage::Const && matches!(ty.as_str(), "int" | "uint") {
            self.declared_mut(id).constant = self.constant(tokens.clone());
        }
        self.declared_mut(id).value = Some(tokens);
        end
    }

    /// Reads a struct or a block through its closing brace, and makes it the type of `common`.
    fn aggregate(&mut self, start: usize, common: &mut Declaration) -> usize {
        let is_struct = self.stream.word(start) == "struct";
        let has_name = is_plain_name(self.stream.word(start + usize::from(is_struct)));
        let name_at = start + usize::from(is_struct && has_name);
        let (name, opener) = (if has_name { self.stream.word(name_at) } else { "" }, name_at + 1);
        if self.stream.word(opener) != "{" {
            return opener;
        }
        let end = self.stream.after(opener);
        let id = self.add(Declaration {
            kind: if is_struct { Kind::Struct } else { Kind::Block },
            name: name.into(),
            token: self.stream.token(name_at),
            storage: if is_struct { Storage::Plain } else { common.storage },
            declarator: self.stream.tokens(name_at..end),
            body: Some(self.stream.tokens(opener..end)),
            ..common.clone()
        });
        self.member_list(id, self.stream.inside(opener));
        if is_struct && has_name {
            self.bring_into_scope(id);
        }
        (common.ty, common.shape) = (name.into(), Some(id));
        self.lengths(end, common)
    }

    fn member_list(&mut self, owner: DeclarationId, places: Places) {
        let member = Declaration {
            kind: Kind::Member,
            storage: self.declared(owner).storage,
            parent: Some(owner),
            ..Declaration::default()
        };
        self.depth += 1;
        let mut at = places.start;
        while at < places.end && self.depth < MAX_DEPTH {
            let next = self.declaration_like(member.clone(), at..places.end);
            at = next.unwrap_or_else(|| self.stream.after(at));
        }
        self.depth -= 1;
    }

    /// A block's members are globals, unless it has an `instance` name to reach them through.
    fn name_members(&mut self, block: DeclarationId, instance: Option<DeclarationId>) {
        self.declared_mut(block).instance = instance;
        if instance.is_none() {
            for member in self.declared(block).children.clone() {
                self.declared_mut(member).is_global = self.is_at_top();
                self.bring_into_scope(member);
            }
        }
    }

    /// Reads the function whose name is at `at`, and gives the place after it.
    fn function(&mut self, common: Declaration, start: usize, at: usize) -> usize {
        let (name, token) = (self.stream.word(at), self.stream.token(at));
        let tail = self.stream.after(at + 1);
        let has_body = self.stream.word(tail) == "{";
        let end =
            if has_body { self.stream.after(tail) } else { self.after_any(tail..tail + 1, ";") };
        let id = self.add(Declaration {
            kind: Kind::Function,
            name: name.into(),
            token,
            declarator: self.stream.tokens(at..tail),
            statement: self.stream.tokens(start..end),
            body: has_body.then(|| self.stream.tokens(tail..end)),
            ..common
        });
        self.bring_into_scope(id);
        let outer = self.within.replace(id);
        self.open_scope();
        for part in self.stream.parts(self.stream.inside(at + 1)) {
            self.parameter(id, part);
        }
        self.add_overload(id);
        if has_body {
            self.statements(self.stream.inside(tail));
        }
        self.within = outer;
        self.close_scope_at(start..end)
    }

    fn parameter(&mut self, function: DeclarationId, places: Places) {
        let mut common = Declaration {
            kind: Kind::Parameter,
            parent: Some(function),
            statement: self.stream.tokens(places.clone()),
            ..Declaration::default()
        };
        let ty = self.qualifiers(places.start, &mut common);
        if ty >= places.end
            || !is_plain_name(self.stream.word(ty))
            || self.stream.word(ty) == "void"
        {
            return;
        }
        let at = self.type_name(ty, &mut common);
        if is_plain_name(self.stream.word(at)) {
            self.declarator(&common, at..places.end);
        } else {
            let unnamed = self.add(Declaration { token: self.stream.token(ty), ..common });
            self.declared_mut(function).children.push(unnamed);
        }
    }

    fn add_overload(&mut self, id: DeclarationId) {
        let declarations = &self.parsed.declarations;
        let function = &declarations[id.0];
        let access = |parameter: &DeclarationId| match declarations[parameter.0].storage {
            Storage::Out => Access::Write,
            Storage::InOut => Access::Both,
            _ => Access::Read,
        };
        let accesses: Vec<Access> = function.children.iter().map(access).collect();
        let key = (self.model.word(function.token), accesses.len());
        let known = self
            .overloads
            .entry(key)
            .or_insert_with(|| Overloads { first: id, accesses: accesses.clone() });
        if declarations[known.first.0].body.is_none() && function.body.is_some() {
            known.first = id;
        }
        for (known, access) in known.accesses.iter_mut().zip(accesses) {
            if *known != access {
                *known = Access::Both;
            }
        }
    }
}
